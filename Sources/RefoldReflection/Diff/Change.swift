/// One difference between two values: an operation of a patch that turns the old into the new.
package struct Change {
  package enum Operation {
    case add(Value)
    case remove(Value)
    case replace(Value, with: Value)
    /// The element now at the change's path was at `from`.
    case move(from: Position)
  }

  package let operation: Operation
  package let path: BorrowedArray<PathStep>

  /// The field or the property that the path starts with, if it starts with one.
  package var rootName: Name? { if case .field(let name) = path.first { name } else { nil } }
}

/// Changes in a differ's own memory.
package typealias Changes = BorrowedArray<Change>

/// The place of an array element.
package struct Position {
  /// Its index in the old or the new array, which is what a person wants to read.
  package let index: Int
  /// Its index once the changes before this one have been applied, which is what a patch needs.
  let patchIndex: Int

  package init(_ index: Int) {
    self.init(index, inPatch: index)
  }

  init(_ index: Int, inPatch patchIndex: Int) {
    self.index = index
    self.patchIndex = patchIndex
  }
}

/// One step from a value to a part of it.
package enum PathStep {
  /// A stored property, a tuple element, or an enum case's payload.
  case field(Name)
  case element(Position)
  /// The value of a dictionary that is written as a JSON object.
  case key(Value)
  /// The entry of a dictionary that is written as sorted pairs.
  case pair(key: Value, rank: Int)
  /// The value in such a pair.
  case pairValue
  case member(rank: Int)
  /// The content of a dynamic value.
  case opened
}

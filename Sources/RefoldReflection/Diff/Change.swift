/// One difference between two values: an operation of a patch that turns the old into the new.
package struct Change {
  package enum Operation {
    case add(Value)
    case remove(Value)
    case replace(Value, with: Value)
    /// The element now at the change's path, whose index is `to`, was at `from`.
    case move(from: Position, to: Int)

    /// As RFC 6902 has it.
    var name: StaticString {
      switch self {
      case .add: "add"
      case .remove: "remove"
      case .replace: "replace"
      case .move: "move"
      }
    }
  }

  package let operation: Operation
  package let path: BorrowedArray<PathStep>

  /// The field or the property that the path starts with, if it starts with one.
  package var rootName: Name? { path.first?.name }
}

/// Changes in a differ's own memory.
package typealias Changes = BorrowedArray<Change>

/// The place of an array element.
package struct Position {
  /// Its index in the old or the new array, which is what a person wants to read.
  package let index: Int
  /// Its index once the changes before this one have been applied, which is what a patch needs.
  package let patchIndex: Int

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
  /// The entry of a dictionary that is written as pairs.
  case pair(key: Value, rank: Int)
  /// The same, where the dictionary is used as an array.
  case pairByPosition(key: Value, index: Int)
  /// The value in such a pair.
  case pairValue
  case member(rank: Int)
  /// The content of a dynamic value.
  case opened
}

extension PathStep {
  package var name: Name? { if case .field(let name) = self { name } else { nil } }

  /// The index that a person would write, if the step has one.
  package var index: Int? {
    switch self {
    case .element(let position): position.index
    case .pairByPosition(_, let index): index
    default: nil
    }
  }

  /// The key that the step goes by, or that comes and goes with its element.
  package var key: Value? {
    switch self {
    case .key(let key), .pair(let key, _), .pairByPosition(let key, _): key
    default: nil
    }
  }
}

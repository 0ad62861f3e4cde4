/// The paths of the parts that can change unseen: closures, raw memory, mirrors that show nothing.
package struct BlindSpots {
  private static let mostPaths: Int = 20

  /// With `[*]` for indices and keys.
  package private(set) var paths: [StatePath] = []

  package init() {}

  /// Whether a value of this type is worth a look.
  package static func mayBe(in layout: Layout) -> Bool {
    !layout.traits.isDisjoint(with: [.blindSpot, .reference])
  }

  /// - Parameter start: The path of `root` itself.
  package mutating func add(
    in root: Value, at start: @autoclosure () -> StatePath, using arena: Arena
  ) {
    guard Self.mayBe(in: root) else { return }
    var below: [StatePath.Component] = []
    var pending: [(value: Value, depth: Int, step: StatePath.Component?)] = [(root, 0, nil)]
    while paths.count < Self.mostPaths, let (value, depth, step) = pending.popLast() {
      below.removeLast(below.count - depth)
      if let step { below.append(step) }
      if Self.isBlind(value, using: arena) {
        let path = StatePath(start().generalized.components + below)
        if !paths.contains(path) { paths.append(path) }
        continue
      }
      for (index, child) in value.children(in: arena).enumerated().reversed()
      where Self.mayBe(in: child) {
        pending.append((child, below.count, value.step(toChild: index)))
      }
    }
  }

  /// Looks in what some changes have brought.
  package mutating func add(in changes: Changes, using arena: Arena) {
    for change in changes {
      switch change.operation {
      case .add(let value), .replace(_, let value):
        add(in: value, at: change.statePath(using: arena), using: arena)
      case .remove, .move: break
      }
    }
  }

  /// The insides of a standard type, such as a comparator's closures, are not worth naming one by one.
  private static func isBlind(_ value: Value, using arena: Arena) -> Bool {
    let isStandardStruct = value.kind == .record && value.layout.details.isOfToolchain
    return isStandardStruct
      ? value.contains(in: arena) { $0.layout.details.isBlind } : value.layout.details.isBlind
  }

  private static func mayBe(in value: Value) -> Bool {
    value.holdsReference || mayBe(in: value.layout)
  }
}

extension Value {
  /// The part of a generalized path that leads to one of its `children`.
  func step(toChild index: Int) -> StatePath.Component? {
    switch kind {
    case .record, .object: .name(layout.fields[index].name.string)
    case .enumeration: .name(caseName.string)
    default: kind.isCollection ? .every : nil
    }
  }
}

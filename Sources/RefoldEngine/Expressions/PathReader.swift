/// Follows one path, which has been checked against a feature, in that feature's snapshots.
struct PathReader {
  private static let countName: Name = Name("count")
  private static let countLayout: Layout = .of(Int.self)

  /// What it leads to, where the types tell.
  let layout: Layout?
  /// The path from the state or the property that it starts at.
  var path: StatePath
  /// The property that it starts at, if it does not start at the state.
  private let property: (index: Int, name: Name)?

  init(_ whole: StatePath, in log: Log) throws(ExpressionError) {
    let properties = log.feature.properties
    let first = whole.components.first?.name
    let isField = first.flatMap(log.stateLayout.indexOfField) != nil
    if !isField, let index = properties.firstIndex(where: { $0.name.string == first }) {
      path = whole.droppingFirst()
      property = (index, properties[index].name)
      layout = try path.layout(in: properties[index].getter.layout)
    } else {
      path = first == "self" || (first == "state" && !isField) ? whole.droppingFirst() : whole
      property = nil
      layout = try path.layout(in: log.stateLayout, alsoOffering: properties.map(\.name.string))
    }
  }

  var rootStep: PathStep? { property.map { .field($0.name) } }

  /// Follows the path up to any `[*]`; `nil` if it passes through nil or something absent.
  ///
  /// - Parameter visit: Is told each step taken, and the value that it leads to.
  func value(
    in snapshot: Snapshot, using arena: Arena, visit: (PathStep, Value) -> Void = { _, _ in }
  )
    throws(ExpressionError) -> Value?
  {
    var value = snapshot.state
    if let property {
      guard !snapshot.properties.isEmpty else { return nil }
      value = snapshot.properties[property.index].value
    }
    for index in path.components.indices {
      if case .every = path.components[index] { break }
      guard let container = value.unwrapped(in: arena),
        let (step, part) = try follow(componentAt: index, in: container, using: arena)
      else { return nil }
      visit(step, part)
      value = part
    }
    return value
  }

  private func follow(componentAt index: Int, in value: Value, using arena: Arena)
    throws(ExpressionError) -> (PathStep, Value)?
  {
    switch (path.components[index], value.kind) {
    case (.name(let name), .enumeration):
      guard value.caseName.string == name else { return nil }
      return (.field(value.caseName), value.payload(in: arena) ?? value)
    case (.name(let name), _):
      if let field = value.layout.indexOfField(named: name) {
        return (.field(value.layout.fields[field].name), value.field(field))
      }
      guard name == "count", value.layout.isCountable else { break }
      let count =
        value.kind == .leaf(.string) ? value.string.count : value.elements(in: arena).count
      return (.field(Self.countName), arena.make(Self.countLayout) { $0.initialize(to: count) })
    case (.key, .array):
      let elements = value.elements(in: arena)
      guard let place = path.components[index].index, elements.indices.contains(place) else {
        return nil
      }
      return (.element(Position(place)), elements[place])
    case (.identity(let id), .array):
      let elements = value.elements(in: arena)
      let place = elements.firstIndex { id.matches($0.identity(in: arena), using: arena) }
      return place.map { (.element(Position($0)), elements[$0]) }
    case (.key(let key), .dictionary):
      let entries = value.entries(in: arena)
      let place = entries.keys.firstIndex { key.matches($0, using: arena) }
      return place.map { (.key(entries.keys[$0]), entries.values[$0]) }
    default:
      break
    }
    throw path.misfit(ofComponent: index, in: value.layout)
  }
}

extension Literal {
  func matches(_ value: Value?, using arena: Arena) -> Bool {
    if case .spelled = self { return value.map { Literal($0, using: arena) } == self }
    return Operand(value, in: arena).isEqual(to: Operand(self), in: arena) == true
  }
}

/// A path that has been checked against a feature, and can be followed in its snapshots.
struct BoundPath {
  private static let countName: Name = Name("count")
  private static let countLayout: Layout = .of(Int.self)

  let text: String
  /// What it leads to, where the types tell.
  let layout: Layout?
  var components: [StatePath.Component]
  /// The property that it starts from, if it does not start from the state.
  private let property: (index: Int, name: Name)?

  init(_ path: StatePath, in log: Log) throws(ExpressionError) {
    var path = path
    let properties = log.feature.properties
    let first = path.components.first?.name
    let isField = first.flatMap(log.stateLayout.indexOfField) != nil
    if !isField, let index = properties.firstIndex(where: { $0.name.string == first }) {
      path.components.removeFirst()
      property = (index, properties[index].name)
      layout = try path.layout(in: properties[index].getter.layout)
    } else {
      if first == "self" || (first == "state" && !isField) { path.components.removeFirst() }
      property = nil
      layout = try path.layout(in: log.stateLayout, alsoOffering: properties.map(\.name.string))
    }
    text = path.text
    components = path.components
  }

  var rootStep: PathStep? { property.map { .field($0.name) } }

  /// Follows the path up to any `[*]`; `nil` if it passes through nil or something absent.
  ///
  /// - Parameter visit: Is told each step taken, and the value that it leads to.
  func value(
    in snapshot: Snapshot, using arena: Arena, visit: (PathStep, Value) -> Void = { _, _ in }
  ) throws(ExpressionError) -> Value? {
    var value = property.map { snapshot.properties[$0.index] } ?? snapshot.state
    for component in components {
      if component.isEvery { break }
      guard let container = value.unwrapped(in: arena),
        let (step, part) = try follow(component, in: container, using: arena)
      else { return nil }
      visit(step, part)
      value = part
    }
    return value
  }

  private func follow(_ component: StatePath.Component, in value: Value, using arena: Arena)
    throws(ExpressionError) -> (PathStep, Value)?
  {
    func matches(_ candidate: Value?, _ wanted: Operand) -> Bool {
      Operand(candidate, in: arena).isEqual(to: wanted, in: arena) == true
    }
    switch (component.selector, value.kind) {
    case (.name(let name), .enumeration):
      guard value.caseName.string == name else { return nil }
      return (.field(value.caseName), value.payload(in: arena) ?? value)
    case (.name(let name), _):
      if let index = value.layout.indexOfField(named: name) {
        return (.field(value.layout.fields[index].name), value.field(index))
      }
      guard name == "count", value.layout.isCountable else {
        throw component.noPart(named: name, in: value.layout)
      }
      let count =
        value.kind == .leaf(.string) ? value.string.count : value.elements(in: arena).count
      return (.field(Self.countName), arena.make(Self.countLayout) { $0.initialize(to: count) })
    case (.key(let key), .array):
      let elements = value.elements(in: arena)
      guard let index = key.integer, elements.indices.contains(index) else { return nil }
      return (.element(Position(index)), elements[index])
    case (.identity(let id), .array):
      let elements = value.elements(in: arena)
      let index = elements.firstIndex { matches($0.identity(in: arena), id) }
      return index.map { (.element(Position($0)), elements[$0]) }
    case (.key(let key), .dictionary):
      let entries = value.entries(in: arena)
      let index = entries.keys.firstIndex { matches($0, key) }
      return index.map { (.key(entries.keys[$0]), entries.values[$0]) }
    default:
      throw component.notSubscriptable(value.layout)
    }
  }
}

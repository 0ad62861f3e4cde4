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
    let properties = log.properties
    let first = whole.components.first?.name
    let isField = first.flatMap(log.stateLayout.indexOfField) != nil
    if !isField, let index = properties.firstIndex(where: { $0.name.string == first }) {
      path = whole.droppingFirst()
      property = (index, properties[index].name)
      layout = try path.layout(in: properties[index].layout)
    } else {
      path = first == "self" || (first == "state" && !isField) ? whole.droppingFirst() : whole
      property = nil
      layout = try path.layout(in: log.stateLayout, alsoOffering: properties.map(\.name.string))
    }
  }

  /// For a path that starts at a value of this layout.
  init(_ path: StatePath, from root: Layout) throws(ExpressionError) {
    self.path = path
    property = nil
    layout = try path.layout(in: root)
  }

  var rootStep: PathStep? { property.map { .field($0.name) } }

  /// What the path starts at; `nil` for a property that has trapped.
  func root(in snapshot: Snapshot) -> Value? {
    guard let property else { return snapshot.state }
    return snapshot.properties.isEmpty ? nil : snapshot.properties[property.index].value
  }

  /// Follows the path up to any `[*]`; `nil` if it passes through nil or something absent.
  ///
  /// - Parameter visit: Is told each step taken, and the value that it leads to.
  func value(
    in snapshot: Snapshot, using arena: Arena, visit: (PathStep, Value) -> Void = { _, _ in }
  )
    throws(ExpressionError) -> Value?
  {
    guard let root = root(in: snapshot) else { return nil }
    return try value(from: root, using: arena, visit: visit)
  }

  func value(from root: Value, using arena: Arena, visit: (PathStep, Value) -> Void = { _, _ in })
    throws(ExpressionError) -> Value?
  {
    var value = root
    for index in path.components.indices {
      if case .every = path.components[index] { break }
      guard let container = value.resolved(in: arena, within: root),
        let (step, part) = try follow(componentAt: index, in: container, using: arena)
      else {
        // The types did not tell, so a slip further on would otherwise pass for nil.
        if layout == nil { _ = try path.layout(in: value.layout, from: index) }
        return nil
      }
      if let step { visit(step, part) }
      value = part
    }
    let isNamedOnly = value.layout.isDescribed && value.unwrapped(in: arena)?.kind == .reference
    return isNamedOnly ? value.resolved(in: arena, within: root) : value
  }

  private func follow(componentAt index: Int, in value: Value, using arena: Arena)
    throws(ExpressionError) -> (PathStep?, Value)?
  {
    switch (path.components[index], value.kind) {
    case (.name(let name), .enumeration):
      guard value.caseName.string == name else { return nil }
      return (.field(value.caseName), value.payload(in: arena) ?? value)
    case (.name(let name), _):
      if let field = value.layout.indexOfField(named: name) {
        return (.field(value.layout.fields[field].name), value.field(field))
      }
      if name == "rawValue", value.layout.mayBeRawValue { return (nil, value) }
      guard name == "count", value.layout.isCountable else { break }
      let count = value.countByConformance ?? value.elements(in: arena).count
      return (.field(Self.countName), arena.make(Self.countLayout) { $0.initialize(to: count) })
    case (.key, _) where value.layout.isIndexedByPosition:
      let elements = value.elements(in: arena)
      guard let place = path.components[index].index, elements.indices.contains(place) else {
        return nil
      }
      return (.element(Position(place)), elements[place])
    case (.identity(let id), .array), (.identity(let id), .orderedDictionary):
      let entries = value.entries(in: arena)
      let place = try place(of: id, forComponent: index, among: entries.values, using: arena) {
        value.identity(ofElement: $0, among: entries, in: arena)
      }
      return place.map { (.element(Position($0)), entries.values[$0]) }
    case (.key(let key), let kind) where kind.isCollection:
      let entries = value.entries(in: arena)
      let place = entries.keys.firstIndex { key.matches($0, using: arena) }
      return place.map { (.key(entries.keys[$0]), entries.values[$0]) }
    default:
      guard let elements = value.elementsByConformance(in: arena) else { break }
      return try follow(componentAt: index, in: elements, using: arena)
    }
    throw path.misfit(ofComponent: index, in: value.layout)
  }

  /// Throws if there are elements, and none has an id that could be this one.
  private func place(
    of id: Literal, forComponent index: Int, among elements: Elements, using arena: Arena,
    identity: (Int) -> Value?
  ) throws(ExpressionError) -> Int? {
    var unlike: Value?
    var isComparable = elements.isEmpty
    for place in elements.indices {
      guard let own = identity(place) else { continue }
      guard let isEqual = id.isEqual(to: own, using: arena) else {
        unlike = own
        continue
      }
      if isEqual { return place }
      isComparable = true
    }
    if isComparable { return nil }
    guard let unlike else {
      throw path.lackOfIdentity(atComponent: index, in: elements.first?.resolved(in: arena)?.layout)
    }
    throw ExpressionError(
      "cannot compare \(Operand(unlike, in: arena).type) with \(Operand(id).type)",
      at: path.offset(ofComponent: index))
  }
}

extension Literal {
  func matches(_ value: Value, using arena: Arena) -> Bool {
    isEqual(to: value, using: arena) == true
  }

  /// `nil` if the two are of types that cannot be equal.
  fileprivate func isEqual(to value: Value, using arena: Arena) -> Bool? {
    if case .spelled = self { return Literal(value, using: arena) == self }
    return Operand(value, in: arena).isEqual(to: Operand(self), in: arena)
  }
}

/// Rebuilding a value whose type only the log can tell.
extension ValueDecoder {
  func buildExistential(_ layout: Layout, in target: Slot) throws {
    if presence == .value, node.key(FormKey.reference) != nil {
      return try put(try referredObject(as: layout), as: layout, in: target)
    }
    guard presence == .value, let typeKey = node.key(FormKey.type), typeKey.value.kind == .string
    else {
      return try buildConformer(of: layout, in: target)
    }
    typeKey.isRead = true
    guard let facts = node.key(FormKey.error) else {
      return try put(try content(named: typeKey.value, in: layout), as: layout, in: target)
    }
    do {
      guard node.key(FormKey.value) != nil else { throw corrupted(.refused(UnrecordedValue())) }
      try put(try content(named: typeKey.value, in: layout), as: layout, in: target)
      facts.isRead = true
      facts.value.markRead()
    } catch {
      try buildStandIn(for: layout, typeName: typeKey.value.string, facts: facts.value, in: target)
      let cause = withSession { $0.diagnose(error) }.fault.description
      builder.standIns.append(
        (
          node, typeKey.value.string,
          node.key(FormKey.value) == nil ? "\(UnrecordedValue())" : cause
        ))
    }
  }

  /// The value under `$value`, as the type that `name` gives.
  func content(named name: JSONNode, in layout: Layout) throws -> Any {
    let concrete = Layout.of(try moved(to: name).type(fitting: layout), layout.options)
    guard let key = node.key(FormKey.value) else {
      throw corrupted(.missingKey(FormKey.value.description, among: []))
    }
    key.isRead = true
    return try concrete.value(builtBy: { try moved(to: key.value).build(concrete, in: $0) })
  }

  func put(_ value: Any, as layout: Layout, in target: Slot) throws {
    guard layout.store(value, in: target) else {
      throw corrupted(
        .misplacedType(qualifiedName(of: Swift.type(of: value)), place: layout.name.string))
    }
  }

  private func type(fitting layout: Layout) throws -> Any.Type {
    let (name, state) = (node.string, builder)
    let named = state.typesByName[name] ?? types(named: name)
    if state.typesByName.count < 1000 { state.typesByName[name] = named }
    let fitting = named.filter(layout.canHold)
    if fitting.count == 1 { return fitting[0] }
    throw fitting.isEmpty && !named.isEmpty
      ? corrupted(.misplacedType(name, place: layout.name.string))
      : corrupted(.unknownType(name, found: fitting.count, place: layout.name.string))
  }

  private func types(named name: String) -> [Any.Type] {
    let found = TypeFinder.types(named: name)
    guard found.isEmpty else { return found }
    let renames = withSession { $0.vocabulary.renames }
    let renamed = name.split(separator: ".").map { renames[String($0)] ?? String($0) }
    return TypeFinder.types(named: renamed.joined(separator: "."))
  }

  /// Reads a protocol's types as an enum's cases are read: `{"type":"Increment","amount":1}`.
  private func buildConformer(of layout: Layout, in target: Slot) throws {
    let names = names(of: layout).own
    guard presence != .absent, let types = builder.conformers[layout.number], !types.isEmpty else {
      throw wrongKind(for: layout.type, expected: "{\"\(FormKey.type)\":…,\"\(FormKey.value)\":…}")
    }
    var decoder = self
    decoder.enumNames = names
    let (index, payload) = try decoder.writtenCase(among: names.object)
    let name = names.object.names[index]
    let namesakes = names.object.names.count { $0 == name }
    guard namesakes == 1 else {
      throw corrupted(.unknownType(name, found: namesakes, place: layout.name.string))
    }
    let concrete = Layout.of(types[index], layout.options)
    var content = payload
    payload.introducer?.isRead = true
    if concrete.kind == .record { content.role = .payload }
    if concrete.kind != .record, content.presence == .flat { content.role = .soleValue }
    try put(
      try concrete.value(builtBy: { try content.build(concrete, in: $0) }), as: layout, in: target)
  }

  private func buildStandIn(for layout: Layout, typeName: String, facts: JSONNode, in target: Slot)
    throws
  {
    let factsLayout = Layout.of(RecordedError.Facts.self, for: .recordingAction)
    let read = try Slot.taking(RecordedError.Facts.self) {
      try moved(to: facts).build(factsLayout, in: $0)
    }
    try put(
      RecordedError.standIn(with: read, typeName: typeName, form: JSONValue(node)), as: layout,
      in: target)
    node.markRead()
  }
}

private struct UnrecordedValue: Error, CustomStringConvertible {
  var description: String { "it holds an object, a closure or a system type's private storage" }
}

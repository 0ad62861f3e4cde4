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
    if typeKey.value.string == FormKey.box {
      return try put(
        try value(of: .of(Any.self, layout.options)) as AnyObject, as: layout, in: target)
    }
    guard let facts = node.key(FormKey.error) else {
      return try put(try content(named: typeKey.value, in: layout), as: layout, in: target)
    }
    do {
      let error =
        node.key(FormKey.value) == nil
        ? try systemError(named: typeKey.value.string, facts: facts.value)
        : try content(named: typeKey.value, in: layout)
      try put(error, as: layout, in: target)
      facts.isRead = true
      facts.value.markRead()
    } catch {
      let standIn = RecordedError.standIn(
        with: try read(facts.value), typeName: typeKey.value.string, form: JSONValue(node))
      try put(standIn, as: layout, in: target)
      node.markRead()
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
    try value(of: .of(moved(to: name).type(fitting: layout), layout.options))
  }

  private func value(of concrete: Layout, under name: StaticString = FormKey.value) throws -> Any {
    guard let key = node.key(name) else {
      throw corrupted(.missingKey(name.description, among: []))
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

  private func systemError(named name: String, facts: JSONNode) throws -> any Error {
    guard node.key(FormKey.userInfo) != nil,
      let userInfo = try value(
        of: .of([String: Any].self, for: .recordingAction), under: FormKey.userInfo)
        as? [String: Any],
      let error = SystemError.make(named: name, from: try read(facts), userInfo: userInfo)
    else { throw corrupted(.refused(UnrecordedValue())) }
    return error
  }

  private func read(_ facts: JSONNode) throws -> RecordedError.Facts {
    try Slot.taking(RecordedError.Facts.self) {
      try moved(to: facts).build(.of(RecordedError.Facts.self, for: .recordingAction), in: $0)
    }
  }
}

private struct UnrecordedValue: Error, CustomStringConvertible {
  var description: String { "it holds an object, a closure or a system type's private storage" }
}

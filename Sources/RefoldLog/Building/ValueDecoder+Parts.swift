/// Rebuilding structs, tuples, enums and collections.
extension ValueDecoder {
  func buildFields(of layout: Layout, in target: Slot) throws {
    let keys = names(of: layout).own
    let members = try members(of: layout, named: keys)
    try layout.buildParts(in: target) { try members.buildPart($0, of: layout, named: keys, in: $1) }
  }

  @inline(__always)
  func members(of layout: Layout, named keys: Unretained<NameSet>) throws -> KeyedView {
    if role == .payload { return try keys.use { try payloadMembers(for: $0) } }
    if presence != .absent, node.kind == .object { return KeyedView(decoder: self, shape: .object) }
    if layout.fields.isEmpty, decodeNil() { return KeyedView(decoder: self, shape: .empty) }
    throw wrongKind(for: layout.type, expected: "an object")
  }

  func buildCase(of layout: Layout, in target: Slot) throws {
    let (tag, payload) = try writtenCase(of: layout)
    if layout.cases[tag].payload == nil { try payload.requireNoPayload() }
    try layout.buildCase(tag, in: target) { try payload.buildPayload($0, in: $1) }
  }

  @inline(__always)
  func writtenCase(of layout: Layout) throws -> (index: Int, payload: ValueDecoder) {
    let names = names(of: layout)
    if presence == .absent { throw wrongKind(for: layout.type, expected: "an enum case") }
    // With a string under it, a key named `type` may instead begin a Redux record.
    if presence == .value, let key = node.soleKey, key.value.kind != .string || isByFields,
      let tag = names.own.use({ $0.index(of: key) })
    {
      key.isRead = true
      return (tag, moved(to: key.value))
    }
    if let raw = names.rawValues, !isByFields, let tag = rawValuedCase(among: raw.object) {
      var payload = self
      payload.presence = .absent
      return (tag, payload)
    }
    var decoder = self
    decoder.enumNames = names.own
    return try names.own.use { try decoder.writtenCase(among: $0) }
  }

  private func rawValuedCase(among raw: NameSet) -> Int? {
    if node.isText { return raw.index(of: node) }
    guard node.kind == .number else { return nil }
    return raw.names.firstIndex { JSONValue.number($0) == JSONValue(node) }
  }

  /// Fills what follows the name of a case, or of a type.
  @inline(__always)
  func buildPayload(_ layout: Layout, in target: Slot) throws {
    var decoder = self
    decoder.role = .payload
    if layout.isTuple, !layout.fields.isEmpty { return try decoder.build(layout, in: target) }
    decoder.role = .plain
    if isByFields, presence == .value, layout.mayHavePositionalKey || node.key("_0") == nil {
      introducer?.isRead = true
      return try decoder.build(layout, in: target)
    }
    if presence == .value, let key = node.soleKey, key.spells("_0") {
      introducer?.isRead = true
      key.isRead = true
      return try moved(to: key.value).build(layout, in: target)
    }
    // `Codable` leaves out a nil.
    if layout.kind == .optional, presence == .value, node.kind == .object, node.span == 1 {
      introducer?.isRead = true
      return layout.buildNil(in: target)
    }
    let keys = withSession { Unretained($0.builder.soleKey) }
    let members = try keys.use { try decoder.payloadMembers(for: $0) }
    guard let value = try members.value(at: 0, in: keys) else { throw corrupted(.missingPayload) }
    try value.build(layout, in: target)
  }

  func buildCollection(_ layout: Layout, in target: Slot) throws {
    guard let element = layout.recipe.content else { throw obstacle(.privateStorage, in: layout) }
    if presence == .value, layout.recipe.key == nil, node.soleKey?.spells(FormKey.ownIDs) == true {
      throw obstacle(.otherIDs, in: layout)
    }
    let isKeyedObject = layout.recipe.key != nil && node.kind == .object
    guard presence != .absent, isKeyedObject || node.kind == .array else {
      throw wrongKind(for: layout.type, expected: layout.hasPlainKeys ? "an object" : "an array")
    }
    guard let key = layout.recipe.key else {
      var elements = node.children
      return try placingErrors {
        try layout.assemble(count: node.children.count { _ in true }, in: target) { slot in
          guard let next = elements.next() else { throw corrupted(.tooFewElements) }
          try moved(to: next).build(element, in: slot)
        }
      }
    }
    let parts = try keysAndValues(of: layout)
    var index = 0
    try placingErrors {
      try layout.assemble(count: parts.count / 2, in: target) { slot in
        try moved(to: parts[index]).build(index % 2 == 0 ? key : element, in: slot)
        index += 1
      }
    }
  }

  /// A dictionary's keys and values in turn. Diffs write pairs where `Codable` writes one flat array.
  private func keysAndValues(of layout: Layout) throws -> [JSONNode] {
    if node.kind == .object {
      return visibleKeys.filter { presence != .flat || !$0.isMetadataKey }.flatMap { key in
        key.isRead = true
        return [key, key.value]
      }
    }
    let elements = Array(node.children)
    let arePairs = elements.allSatisfy { $0.kind == .array && $0.children.count { _ in true } == 2 }
    let isKeyAnArray =
      layout.recipe.key?.recipe.method == .collection
      || layout.recipe.key?.recipe.hasOwnDecoding == true
    let mayBeFlat = elements.count % 2 == 0
    if arePairs, isByFields || !(isKeyAnArray && mayBeFlat && isFlat(elements, in: layout)) {
      return elements.flatMap(\.children)
    }
    guard mayBeFlat else { throw wrongKind(for: layout.type, expected: "[key, value] pairs") }
    return elements
  }

  private func isFlat(_ elements: [JSONNode], in layout: Layout) -> Bool {
    guard let key = layout.recipe.key, let first = elements.first else { return false }
    return (try? key.value(builtBy: { try moved(to: first).build(key, in: $0) })) != nil
  }
}

extension KeyedView {
  /// Fills one of the parts of a layout's recipe.
  @inline(__always)
  func buildPart(_ index: Int, of layout: Layout, named keys: Unretained<NameSet>, in target: Slot)
    throws
  {
    let part = layout.parts[index]
    guard index < layout.fields.count else {
      return try decoder.buildAfresh(part.layout, in: target)
    }
    guard let value = try value(at: index, in: keys) else {
      if part.isUnlisted { return }
      guard part.layout.kind == .optional else {
        throw missing(TapeKey(missing: keys.object.names[index]))
      }
      return part.buildNil(in: target)
    }
    if part.isWeak {
      try value.buildWeak(part, in: target)
    } else {
      try value.build(part.layout, in: target)
    }
  }
}

extension ValueDecoder {
  /// Makes a field that a macro has added, of which nothing is recorded.
  fileprivate func buildAfresh(_ layout: Layout, in target: Slot) throws {
    var nothing = moved(to: node)
    nothing.presence = .absent
    guard layout.substitute == nil else { return try nothing.buildContent(layout, in: target) }
    guard (try? nothing.decodeDynamically(layout, in: target)) != nil else {
      throw corrupted(.refused(Obstacle(.privateStorage, mendedBy: layout.type)))
    }
  }
}

extension Layout {
  /// Whether its own form can have a key such as `_0`.
  fileprivate var mayHavePositionalKey: Bool {
    if kind == .optional { return element?.mayHavePositionalKey == true }
    if let substitute, substitute.type != type { return substitute.mayHavePositionalKey }
    return isTuple || recipe.key != nil || cases.contains { $0.name.string == "_0" }
  }
}

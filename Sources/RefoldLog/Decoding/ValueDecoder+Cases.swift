/// The other ways of writing an enum case: as a bare string, Redux-style, flat, or without `_0`.
extension ValueDecoder {
  /// Presents this value in the shape that synthesized `Codable` expects, if `keyType` lists the
  /// cases of the enum being decoded. An enum with a format of its own gets `nil`.
  func caseMembers(keyedBy keyType: Any.Type) throws -> KeyedView? {
    guard let subject = enumNames?.object, presence != .absent else { return nil }
    let keys = withSession { $0.names(of: keyType) }.object
    guard keys.listsCases(of: subject) else { return nil }
    let (index, payload) = try writtenCase(among: keys)
    var decoder = payload
    decoder.role = .payload
    return KeyedView(decoder: decoder, shape: .oneCase(Int16(clamping: index)))
  }

  /// Which case this value names, and where its payload is.
  func writtenCase(among names: NameSet) throws -> (index: Int, payload: ValueDecoder) {
    let node = node
    var payload = moved(to: node)
    payload.presence = .absent
    if node.isText { return (try index(ofCase: node, among: names), payload) }
    guard node.kind == .object else { throw wrongKind(for: names.type, expected: "an enum case") }

    if presence == .value, let tag = node.typeTag, try isTag(tag, among: names) {
      tag.isRead = true
      let index = try index(ofCase: tag.value, among: names)
      if let key = node.payloadKey { return (index, moved(to: key.value)) }
      if node.key("payload") == nil { payload.presence = .flat }
      return (index, payload)
    }

    var found: (index: Int, key: JSONNode)?
    for key in visibleKeys {
      guard let index = lookUp(key, among: names) else { continue }
      if let found { throw corrupted(.twoReadings("'\(found.key.string)'", "'\(key.string)'")) }
      found = (index, key)
    }
    guard let found else {
      let keys = visibleKeys.filter { !$0.isMetadataKey }
      throw keys.count == 1
        ? unknownCase(keys[0], among: names) : corrupted(.noCase(type: subjectName))
    }
    found.key.isRead = true
    return (found.index, moved(to: found.key.value))
  }

  /// Fits a payload to the keys of its case.
  func payloadMembers(for keys: NameSet) throws -> KeyedView {
    var decoder = self
    decoder.role = .plain
    let node = node
    let isObject = presence != .absent && node.kind == .object
    if keys.names.isEmpty {
      try requireNoPayload()
      return KeyedView(decoder: decoder, shape: .empty)
    }
    introducer?.isRead = true
    if keys.isSoleUnlabelled, !isObject || node.key("_0") == nil {
      decoder.role = .soleValue
      if presence == .flat, !visibleKeys.contains(where: { !$0.isMetadataKey }) {
        decoder.presence = .absent
      }
      return KeyedView(decoder: decoder, shape: .sole)
    }
    if isObject { return KeyedView(decoder: decoder, shape: .labels) }
    if decodeNil() { return KeyedView(decoder: decoder, shape: .empty) }
    guard keys.names.count == 1 else {
      let labels = keys.names.joined(separator: ", ")
      throw wrongKind(for: keys.type, expected: "an object with the keys \(labels)")
    }
    return KeyedView(decoder: decoder, shape: .sole)
  }

  /// Anything under a `payload` key, or inside an object, is left unread, and so is warned of.
  func requireNoPayload() throws {
    if decodeNil() || node.kind == .object {
      introducer?.isRead = true
    } else if introducer?.isRead == true {
      throw corrupted(.unexpectedPayload)
    }
  }

  /// The key that this is the value of. Only for a place inside an object.
  var introducer: JSONNode? { presence == .value ? node + -1 : nil }

  /// Whether strict decoding would quietly skip this payload's values and read nils instead.
  func isMisshapenPayload(keyedBy keyType: Any.Type) -> Bool {
    let node = node
    guard node.kind == .object, node.span > 1 else { return false }
    return withSession { $0.names(of: keyType) }.use { keys in
      if keys.isSoleUnlabelled { return node.key("_0") == nil }
      return keys.isEnum && !keys.names.isEmpty
        && node.children.contains { $0.isPositionalKey && keys.index(of: $0) == nil }
    }
  }

  /// The keys of this object that can be part of a value.
  var visibleKeys: VisibleKeys {
    VisibleKeys(keys: node.children, hidden: presence == .flat ? node.typeTag : nil)
  }

  /// The only payload key of a flat record.
  var soleFlatKey: JSONNode? {
    var sole: JSONNode?
    for key in visibleKeys where !key.isMetadataKey {
      if sole != nil { return nil }
      sole = key
    }
    return sole
  }

  /// One key beside `type` is the value itself, or the one field of the value.
  func decodeFlatValue<T: Decodable>(_ type: T.Type) throws -> T {
    try flatValue(of: type, mayHaveFields: Self.scalar(type) == nil) { try $0.decode(type) }
  }

  func flatValue<T>(of type: Any.Type, mayHaveFields: Bool, _ read: (ValueDecoder) throws -> T)
    throws -> T
  {
    var object = self
    object.role = .plain
    guard let key = soleFlatKey else { return try read(object) }
    key.isRead = false
    let asField = mayHaveFields ? try? read(object) : nil
    let isField = asField != nil && key.isRead
    key.isRead = true
    let asValue = Result { try read(moved(to: key.value)) }
    guard isField, let asField else {
      if let tag = node.typeTag, !withSession({ $0.flatKeys }).admits(key, as: type, of: tag.value)
      {
        throw corrupted(.strayKey(key.string, action: tag.value.string))
      }
      return try asValue.get()
    }
    if case .success = asValue {
      throw corrupted(.twoReadings("the value '\(key.string)'", "a value with that field"))
    }
    return asField
  }

  /// A null beside `type` is nil itself, or the value's one field.
  func decodeFlatValueIfPresent<T: Decodable>(_ type: T.Type) throws -> T? {
    soleFlatKey?.value.kind == .null ? try decodeFlatValue(T?.self) : try decodeFlatValue(type)
  }

  private var subjectName: String { enumNames.map { "\($0.object.type)" } ?? "" }

  /// False where `type` or `action` is itself a case, and its string that case's payload.
  private func isTag(_ tag: JSONNode, among names: NameSet) throws -> Bool {
    guard names.index(of: tag) != nil else { return true }
    if node.children.contains(where: { $0 != tag && !$0.isMetadataKey }) { return true }
    guard lookUp(tag.value, among: names) != nil else { return false }
    throw corrupted(.twoReadings("the case '\(tag.string)'", "the case '\(tag.value.string)'"))
  }

  private func lookUp(_ name: JSONNode, among names: NameSet) -> Int? {
    names.index(of: name)
      ?? names.index(ofSomethingLike: name, renames: withSession { $0.vocabulary.renames })
  }

  private func index(ofCase name: JSONNode, among names: NameSet) throws -> Int {
    guard let index = lookUp(name, among: names) else { throw unknownCase(name, among: names) }
    return index
  }

  func unknownCase(_ name: JSONNode, among names: NameSet) -> DecodingError {
    let isAction = withSession { $0.subject } == node
    let mismatch = DecodingFault.unknownCase(
      name.string, isAction: isAction, type: subjectName, among: names.names)
    return (name.kind == .key ? self : moved(to: name)).corrupted(mismatch)
  }
}

/// An object's keys, but for one.
struct VisibleKeys: Sequence, IteratorProtocol {
  fileprivate var keys: JSONNode.Children
  fileprivate let hidden: JSONNode?

  mutating func next() -> JSONNode? {
    let key = keys.next()
    return key != nil && key == hidden ? keys.next() : key
  }
}

extension JSONNode {
  /// Whether this is a key such as `_0`, which stands for an unlabelled value.
  var isPositionalKey: Bool {
    content.count >= 2 && content[0] == UInt8(ascii: "_") && content[1] &- 0x30 < 10
  }
}

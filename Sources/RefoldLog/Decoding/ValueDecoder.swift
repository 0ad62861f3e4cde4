/// A `Decoder` for one value on the tape.
///
/// Strictly, it reads what `JSONDecoder` reads. A lenient decoder tries that first, and falls back
/// on the other accepted shapes only if it fails, so leniency never changes a valid value.
struct ValueDecoder {
  enum Presence: UInt8 {
    case value
    /// An object without the keys that name its case or describe its record.
    case flat
    /// A case's payload that was not written.
    case absent
  }

  enum Role: UInt8 {
    case plain
    /// What follows a case's name, still to be fitted to the case's labels.
    case payload
    /// The one unlabelled value of a case.
    case soleValue
  }

  let session: Unretained<DecodingSession>
  var index: Int32
  /// Tells the record that it is of from those that its session has gone on to.
  let recordSerial: UInt8
  var isLenient: Bool
  var presence: Presence = .value
  var role: Role = .plain
  /// The enum being decoded leniently, if any.
  var enumNames: Unretained<NameSet>?

  var node: JSONNode { withSession { $0.root } + Int(index) }

  func withSession<Result>(_ body: (DecodingSession) -> Result) -> Result {
    session.use(body)
  }

  /// A value of few tokens cannot nest far, and is spared the look at the stack.
  var needsFreshStack: Bool { node.span > 16 && Stack.isLow }

  func moved(to other: JSONNode) -> ValueDecoder {
    let index = Int32(truncatingIfNeeded: other - withSession { $0.root })
    return ValueDecoder(
      session: session, index: index, recordSerial: recordSerial, isLenient: isLenient)
  }

  /// Only a lenient decoder's errors are ever shown, so a strict one does not spend time on words.
  func context(_ mismatch: @autoclosure () -> DecodingFault) -> DecodingError.Context {
    let fault = isLenient ? mismatch() : nil
    return DecodingError.Context(
      codingPath: codingPath,
      debugDescription: fault?.description ?? "the value does not fit its type",
      underlyingError: fault)
  }

  func corrupted(_ mismatch: DecodingFault) -> DecodingError {
    .dataCorrupted(context(mismatch))
  }

  func wrongKind(for type: Any.Type, expected: String) -> DecodingError {
    if presence == .absent { return .valueNotFound(type, context(.missingPayload)) }
    let context = context(.wrongKind(expected: expected, found: node.kind))
    return node.kind == .null ? .valueNotFound(type, context) : .typeMismatch(type, context)
  }
}

extension ValueDecoder: Decoder {
  var codingPath: [any CodingKey] {
    confirmInUse()
    return withSession { $0.path(to: node) }
  }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    confirmInUse()
    return KeyedDecodingContainer(KeyedContainer(members: try members(keyedBy: type)))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    confirmInUse()
    guard presence == .value, node.kind == .array else {
      throw wrongKind(for: [Any].self, expected: "an array")
    }
    return UnkeyedContainer(over: self)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  private func members(keyedBy type: Any.Type) throws -> KeyedView {
    if role == .payload {
      return try payloadMembers(for: withSession { $0.names(of: type) }.object)
    }
    if enumNames != nil, let members = try caseMembers(keyedBy: type) { return members }
    guard presence != .absent, node.kind == .object else {
      throw wrongKind(for: [String: Any].self, expected: "an object")
    }
    return KeyedView(decoder: self, shape: .object)
  }
}

extension ValueDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool {
    confirmInUse()
    if presence == .flat, role == .soleValue, let only = soleFlatKey, only.value.kind == .null {
      only.isRead = true
      return true
    }
    return presence == .absent || node.kind == .null
  }

  func decode<T: Decodable>(_ type: T.Type) throws -> T {
    confirmInUse()
    if role == .soleValue, presence == .flat { return try decodeFlatValue(type) }
    guard let leaf = Self.scalar(type) else {
      if needsFreshStack { return try onFreshStack { try decode(type) } }
      return isLenient ? try decodeLeniently(type) : try T(from: self)
    }
    return try Slot.taking(type) { try build(leaf, as: type, size: MemoryLayout<T>.size, in: $0) }
  }

  private func decodeLeniently<T: Decodable>(_ type: T.Type) throws -> T {
    var decoder = self
    decoder.isLenient = false
    decoder.enumNames = nil
    do {
      return try T(from: decoder)
    } catch {
      if presence == .value { node.forgetReads() }
      _ = decoder.extendLeniency(toward: error)
      return try decodeReshaped(type)
    }
  }

  /// Decodes a value that is known not to decode as it stands.
  func decodeReshaped<T: Decodable>(_ type: T.Type) throws -> T {
    if Self.scalar(type) != nil { return try decode(type) }
    var decoder = self
    decoder.isLenient = true
    let names = withSession { $0.names(of: type) }.object
    decoder.enumNames = names.isEnum ? Unretained(names) : nil
    if let values = names.rawValued, presence != .absent,
      node.kind == .string || node.kind == .object
    {
      let (index, payload) = try decoder.writtenCase(among: names)
      try payload.requireNoPayload()
      if let value = values[index] as? T { return value }
    }
    while true {
      do {
        return try T(from: decoder)
      } catch {
        guard extendLeniency(toward: error) else { throw error }
      }
    }
  }

  /// Marks the values that lead to an error as needing leniency, or all of this one's if the error
  /// is its own. Returns true if a value was newly marked, so that a retry may succeed.
  private func extendLeniency(toward error: any Error) -> Bool {
    let own = Int(index)
    var indices = tapeIndices(leadingTo: error).filter { $0 > own && $0 < own + node.span }
    if indices.isEmpty, node.kind == .object, isLenient {
      indices = node.children.map { own + ($0.value - node) }
    }
    var isNews = false
    for index in indices {
      let value = node + (index - own)
      isNews = isNews || !value.needsLeniency
      value.needsLeniency = true
    }
    return isNews
  }
}

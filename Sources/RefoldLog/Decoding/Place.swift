/// A `Decoder` for one value on the tape.
///
/// Strictly, it reads what `JSONDecoder` reads. A lenient place tries that first, and falls back
/// on the other accepted shapes only if it fails, so leniency never changes a valid value.
struct Place {
  enum Form: UInt8 {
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

  let session: Unmanaged<DecodingSession>
  var index: Int32
  var isLenient: Bool
  var form: Form = .value
  var role: Role = .plain
  /// The enum being decoded leniently, if any.
  var enumNames: Unmanaged<NameSet>?

  @inline(__always)
  var node: Node { withSession { $0.root } + Int(index) }

  @inline(__always)
  func withSession<Result>(_ body: (DecodingSession) -> Result) -> Result {
    session._withUnsafeGuaranteedRef(body)
  }

  @inline(__always)
  func moved(to other: Node) -> Place {
    let index = Int32(truncatingIfNeeded: other.token - withSession { $0.root }.token)
    return Place(session: session, index: index, isLenient: isLenient)
  }

  /// Only a lenient place's errors are ever shown, so a strict one does not spend time on words.
  func context(_ mismatch: @autoclosure () -> Mismatch) -> DecodingError.Context {
    let cause = isLenient ? mismatch().description : "the value does not fit its type"
    return DecodingError.Context(codingPath: codingPath, debugDescription: cause)
  }

  func corrupted(_ mismatch: Mismatch) -> DecodingError {
    .dataCorrupted(context(mismatch))
  }

  func wrongKind(for type: Any.Type, expected: String) -> DecodingError {
    if form == .absent { return .valueNotFound(type, context(.missingPayload)) }
    let context = context(.wrongKind(expected: expected, found: node.kind))
    return node.kind == .null ? .valueNotFound(type, context) : .typeMismatch(type, context)
  }
}

extension Place: Decoder {
  var codingPath: [any CodingKey] { withSession { $0.path(to: node) } }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let members = try members(keyedBy: type)
    return withSession { $0.containers.container(members) }
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    guard form == .value, node.kind == .array else {
      throw wrongKind(for: [Any].self, expected: "an array")
    }
    return UnkeyedContainer(over: self)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  @inline(__always)
  private func members(keyedBy type: Any.Type) throws -> Members {
    if role == .payload { return try payloadMembers(keyedBy: type) }
    if enumNames != nil, let members = try caseMembers(keyedBy: type) { return members }
    guard form != .absent, node.kind == .object else {
      throw wrongKind(for: [String: Any].self, expected: "an object")
    }
    return Members(of: self, view: .object)
  }
}

extension Place: SingleValueDecodingContainer {
  func decodeNil() -> Bool {
    if form == .flat, role == .soleValue, let only = soleFlatKey, only.value.kind == .null {
      only.isRead = true
      return true
    }
    return form == .absent || node.kind == .null
  }

  func decode<T: Decodable>(_ type: T.Type) throws -> T {
    if role == .soleValue, form == .flat { return try decodeFlatValue(type) }
    guard let scalar = Scalar(type) else {
      return isLenient ? try decodeLeniently(type) : try T(from: self)
    }
    return try decode(scalar)
  }

  private func decodeLeniently<T: Decodable>(_ type: T.Type) throws -> T {
    var place = self
    place.isLenient = false
    place.enumNames = nil
    do {
      return try T(from: place)
    } catch {
      if form == .value { node.forgetReads() }
      _ = place.extendLeniency(toward: error)
      return try decodeReshaped(type)
    }
  }

  /// Decodes a value that is known not to decode as it stands.
  func decodeReshaped<T: Decodable>(_ type: T.Type) throws -> T {
    if Scalar(type) != nil { return try decode(type) }
    var place = self
    place.isLenient = true
    let names = withSession { $0.names(of: type) }.takeUnretainedValue()
    place.enumNames = names.isEnum ? .passUnretained(names) : nil
    if let values = names.rawValued, form != .absent, node.kind == .string || node.kind == .object {
      let (index, payload) = try place.writtenCase(among: names)
      try payload.requireNoPayload()
      if let value = values[index] as? T { return value }
    }
    while true {
      do {
        return try T(from: place)
      } catch {
        guard extendLeniency(toward: error) else { throw error }
      }
    }
  }

  /// Marks the values that lead to an error as needing leniency, or all of this one's if the error
  /// is its own. Returns whether that is news, so that another try could go further.
  private func extendLeniency(toward error: any Error) -> Bool {
    let own = Int(index)
    var indices = tapeIndices(leadingTo: error).filter { $0 > own && $0 < own + node.span }
    if indices.isEmpty, node.kind == .object, isLenient {
      indices = node.children.map { own + ($0.value.token - node.token) }
    }
    var isNews = false
    for index in indices {
      let token = node.token + (index - own)
      isNews = isNews || !token.pointee.needsLeniency
      token.pointee.needsLeniency = true
    }
    return isNews
  }
}

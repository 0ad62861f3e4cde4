/// Small enough to be stored in an existential without a heap box.
struct UnkeyedContainer: UnkeyedDecodingContainer {
  private let session: Unretained<DecodingSession>
  private let arrayIndex: Int32
  private var nextIndex: Int32
  private var position: Int32 = 0
  private let isLenient: Bool

  init(over array: ValueDecoder) {
    session = array.session
    arrayIndex = array.index
    nextIndex = array.index + 1
    isLenient = array.isLenient
  }

  var codingPath: [any CodingKey] { array.codingPath }
  var count: Int? { array.node.children.count { _ in true } }
  var currentIndex: Int { Int(position) }
  var isAtEnd: Bool { Int(nextIndex - arrayIndex) >= array.node.span }

  mutating func decodeNil() throws -> Bool {
    guard try next(for: Any.self).decodeNil() else { return false }
    return try advancing(for: Any.self) { _ in true }
  }

  mutating func decode<T: Decodable>(_ type: T.Type) throws -> T {
    try advancing(for: type) { try $0.decode(type) }
  }

  @available(macOS 15, iOS 18, *)
  mutating func decode(_ type: Int128.Type) throws -> Int128 {
    try advancing(for: type) { try $0.integer(type) }
  }

  @available(macOS 15, iOS 18, *)
  mutating func decode(_ type: UInt128.Type) throws -> UInt128 {
    try advancing(for: type) { try $0.integer(type) }
  }

  mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws
    -> KeyedDecodingContainer<Key>
  {
    try advancing(for: type) { try $0.container(keyedBy: type) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try advancing(for: [Any].self) { try $0.unkeyedContainer() }
  }

  mutating func superDecoder() throws -> any Decoder {
    try advancing(for: Any.self) { $0 }
  }

  private var array: ValueDecoder {
    let array = ValueDecoder(session: session, index: arrayIndex, isLenient: isLenient)
    array.confirmInUse()
    return array
  }

  private func next(for type: Any.Type) throws -> ValueDecoder {
    guard !isAtEnd else { throw DecodingError.valueNotFound(type, array.context(.tooFewElements)) }
    return ValueDecoder(session: session, index: nextIndex, isLenient: isLenient)
  }

  /// Moves on only if `read` succeeds, so that a caller can try another type.
  @inline(__always)
  private mutating func advancing<Result>(
    for type: Any.Type, _ read: (ValueDecoder) throws -> Result
  )
    throws -> Result
  {
    let decoder = try next(for: type)
    let result = try read(decoder)
    nextIndex += Int32(decoder.node.span)
    position += 1
    return result
  }
}

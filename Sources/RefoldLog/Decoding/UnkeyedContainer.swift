/// Presents an array to a `Decodable` type.
struct UnkeyedContainer: UnkeyedDecodingContainer {
  private let decoder: ValueDecoder
  /// How far along the tape the next element is from the array.
  private var distance: Int = 1
  private(set) var currentIndex: Int = 0

  init(over array: ValueDecoder) {
    decoder = array
  }

  var codingPath: [any CodingKey] { array.codingPath }
  var count: Int? { array.node.children.count { _ in true } }

  var isAtEnd: Bool { distance >= array.node.span }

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
    decoder.confirmInUse()
    return decoder
  }

  private func next(for type: Any.Type) throws -> ValueDecoder {
    guard !isAtEnd else { throw DecodingError.valueNotFound(type, array.context(.tooFewElements)) }
    return array.moved(to: array.node + distance)
  }

  /// Moves on only if `read` succeeds, so that a caller can try another type.
  private mutating func advancing<Result>(
    for type: Any.Type, _ read: (ValueDecoder) throws -> Result
  )
    throws -> Result
  {
    let decoder = try next(for: type)
    let result = try read(decoder)
    distance += decoder.node.span
    currentIndex += 1
    return result
  }
}

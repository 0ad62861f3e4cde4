/// The tokens of an RFC 6901 pointer, still escaped.
///
/// It goes by bytes, since a key may start with a mark that would combine with the slash.
@usableFromInline
package struct JSONPointer: Sequence, IteratorProtocol {
  @usableFromInline var rest: Bytes

  @inlinable package init(_ text: Bytes) {
    rest = text
  }

  @inlinable package var isAtEnd: Bool { rest.isEmpty }

  @inlinable package mutating func next() -> Bytes? {
    if isAtEnd { return nil }
    var end = 1
    while end < rest.count, rest[end] != UInt8(ascii: "/") { end &+= 1 }
    defer { rest = rest.part(end...) }
    return rest.part(1..<end)
  }

  /// The key that a token stands for.
  package static func text(of token: Bytes) -> String {
    guard token.contains(UInt8(ascii: "~")) else { return token.string }
    let bytes = Array(token).replacing("~1".utf8, with: "/".utf8).replacing(
      "~0".utf8, with: "~".utf8)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The index that a token stands for, if it is one.
  package static func index(of token: Bytes) -> Int? {
    guard (1...18).contains(token.count), token.allSatisfy({ $0 &- 0x30 < 10 }) else { return nil }
    return token.reduce(0) { $0 &* 10 &+ Int($1 &- 0x30) }
  }
}

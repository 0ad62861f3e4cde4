/// One JSON value or key on a flat tape. A container is followed by the tokens inside it.
@usableFromInline
package struct Token: BitwiseCopyable {
  @usableFromInline
  package enum Kind: UInt8, BitwiseCopyable, Sendable {
    case object, array, key, string, number, `true`, `false`, null
  }

  @usableFromInline var kind: Kind
  @usableFromInline var hasEscapes: Bool = false
  @usableFromInline var isRead: Bool = false
  @usableFromInline var needsLeniency: Bool = false
  /// Byte offsets, with any quotes or brackets.
  @usableFromInline var start: UInt32
  @usableFromInline var end: UInt32
  /// The number of tokens that the value takes, this one included.
  @usableFromInline var span: UInt32 = 1
}

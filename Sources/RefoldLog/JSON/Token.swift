/// One JSON value or key on a flat tape. A container is followed by the tokens inside it.
struct Token: BitwiseCopyable {
  enum Kind: UInt8 {
    case object, array, key, string, number, `true`, `false`, null
  }

  var kind: Kind
  var hasEscapes: Bool = false
  /// For a key: whether decoding has asked for it.
  var isRead: Bool = false
  /// For a value: whether its owner is known not to decode without reading it leniently.
  var needsLeniency: Bool = false
  /// Byte offsets, with any quotes or brackets.
  var start: UInt32
  var end: UInt32
  /// The number of tokens that the value takes, this one included.
  var span: UInt32 = 1
}

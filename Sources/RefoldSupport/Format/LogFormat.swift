/// The fixed facts of the log format.
package enum LogFormat {
  /// The value of `refold` in a header.
  package static let version: Int = 2
  package static let largestRecord: Int = 64 << 20
  /// A larger `seq` reads as this, which leaves room to count on.
  package static var largestCount: UInt64 { 1 << 62 }
  package static let deepestNesting: Int = 512

  package static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  /// An encoder whose output the log decoder reads back as the same value.
  package static func makeEncoder() -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    return encoder
  }
}

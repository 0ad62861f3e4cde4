/// The fixed facts of the log format.
package enum LogFormat {
  /// The value of `refold` in a header.
  package static let version: Int = 2
  package static let expectationVersion: Int = 2
  /// The key of that version, in an expectation's first line.
  package static let expectationKey: String = "refold-expected"
  /// How a log that `shrink` wrote begins.
  package static let shrunkSignature: String = "{\"refold\":\(version),\"shrunk\":true,"
  package static let largestRecord: Int = 64 << 20
  /// A larger `seq` reads as this, which leaves room to count on.
  package static var largestCount: UInt64 { 1 << 62 }
  package static let deepestNesting: Int = Tokenizer.usualDeepestNesting

  /// The keys that a replay reads, which say nothing of anybody.
  package static var words: Set<String> {
    Set(LogHeader.Key.allCases.filter(\.isNeededToReplay).map(\.rawValue))
      .union(RecordKey.allCases.filter(\.isNeededToReplay).map(\.spelling.description))
      .union(FormKey.marks.map(\.description) + ["_0", "_1", "_2", "_3"])
  }

  /// An encoder whose output the log decoder reads back as the same value.
  package static func makeEncoder() -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    return encoder
  }
}

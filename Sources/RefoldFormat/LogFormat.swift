/// The fixed facts of the log format.
package enum LogFormat {
  /// The value of `refold` in a header.
  package static let version: Int = 3
  package static let expectationVersion: Int = 2
  /// The key of that version, in an expectation's first line.
  package static let expectationKey: String = "refold-expected"
  /// How a log that this version wrote begins.
  package static let signature: String = "{\"refold\":\(version),"
  /// How a log that `shrink` wrote may begin.
  package static let shrunkSignatures: [String] = (2...version).map {
    "{\"refold\":\($0),\"shrunk\":true,"
  }
  package static let largestRecord: Int = 64 << 20
  /// The recorder writes no state, and no part of an action, that would take more.
  package static let largestValue: Int = 16 << 20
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

  /// A decoder of what that encoder writes.
  package static func makeDecoder() -> JSONDecoder {
    let decoder = JSONDecoder()
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    return decoder
  }
}

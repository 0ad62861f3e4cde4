/// The pass of shrinking that replaces texts, equal ones alike, wherever the failure survives.
struct Anonymizer {
  private static let formatKeys: Set<String> = LogFormat.words
  /// A replacement may be refused by bad luck, as a quoted number that begins with 0 is.
  private static let triesPerText: Int = 3

  private var records: [JSONValue]
  private let values: [String]
  private let keys: [String]
  private var replacements: [String: String] = [:]
  private var taken: Set<String>
  /// Fixed, so that a result can be repeated. What it draws owes nothing to the text but its shape.
  private var random: SeededGenerator = SeededGenerator(seed: 1)

  /// Drops from the header whatever a replay does not read.
  init(_ records: [JSONValue]) {
    let header = (records[0].members ?? JSONMembers()).filter { Self.formatKeys.contains($0.key) }
    self.records = [.object(JSONMembers(header.map { ($0.key, $0.value) }))] + records.dropFirst()
    var (values, keys) = (Set<String>(), Set<String>())
    _ = Self.replacingTexts(in: self.records) { text, isKey in
      if isKey {
        keys.insert(text)
      } else if !text.allSatisfy(\.isWhitespace) {
        values.insert(text)
      }
      return nil
    }
    keys.subtract(Self.formatKeys.union(values))
    self.values = values.sorted()
    self.keys = keys.sorted()
    taken = values.union(keys)
  }

  var anonymousRecords: [JSONValue] {
    Self.replacingTexts(in: records) { text, _ in replacements[text] }
  }

  var result: ShrinkResult.Anonymity {
    ShrinkResult.Anonymity(
      replacedCount: replacements.count, keptTexts: values.filter { replacements[$0] == nil },
      keptKeys: keys.filter { replacements[$0] == nil })
  }

  mutating func run(stillFails: ([JSONValue]) throws -> Bool) throws {
    let mayChange = values.filter { !Self.formatKeys.contains($0) }
    for texts in [keys] + Array(repeating: mayChange, count: Self.triesPerText) {
      let offers = texts.filter { replacements[$0] == nil }.compactMap { text in
        standIn(for: text).map { (text, $0) }
      }
      try offers.offerInHalves { run in
        let trial = replacements.merging(run) { $1 }
        guard try stillFails(Self.replacingTexts(in: records) { text, _ in trial[text] }) else {
          return false
        }
        replacements = trial
        return true
      }
    }
  }

  /// What the header says of how to read the log is no text of anybody's.
  private static func replacingTexts(
    in records: [JSONValue], by replacement: (String, _ isKey: Bool) -> String?
  ) -> [JSONValue] {
    records.enumerated().map { number, record in
      record.replacingTexts { text, keys in
        let isSetting =
          number == 0 && keys != nil && keys?.first != RecordKey.state.spelling.description
        return isSetting ? nil : replacement(text, keys == nil)
      }
    }
  }

  /// A text of the same shape that the log does not have; `nil` for one that is only punctuation.
  private mutating func standIn(for text: String) -> String? {
    for _ in 0..<40 {
      let candidate = drawn(like: text)
      if taken.insert(candidate).inserted { return candidate }
    }
    return nil
  }

  private mutating func drawn(like text: String) -> String {
    // ISO 8601 texts are offered in their order, and so keep it.
    if Timestamp(iso8601: text) != nil {
      return Date(timeIntervalSinceReferenceDate: Double(taken.count)).formatted(.iso8601)
    }
    guard UUID(uuidString: text) != nil else {
      return text.scrambled(keeping: { $0.isASCII && !$0.isLetter && !$0.isNumber }, using: &random)
    }
    return String(
      text.map { $0 == "-" ? $0 : "0123456789ABCDEF".randomElement(using: &random) ?? $0 })
  }
}

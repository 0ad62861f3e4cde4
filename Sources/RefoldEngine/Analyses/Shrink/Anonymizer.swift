/// Replaces the texts of a shrunk log, equal ones alike, wherever its failure survives.
struct Anonymizer {
  /// The log format's own words, which say nothing of anybody.
  private static let formatKeys: Set<String> = [
    "refold", "shrunk", "feature", "state", "automatic", "actions", "dates", "stateDates", "after",
    "lost",
    "redacted",
    "seq", "seed", "time", "action",
    "$fields", "$type", "$value", "$id", "$ref", "$error", "$codable", "$ownIDs", "_0", "_1", "_2",
    "_3",
  ]
  /// A replacement may be refused by bad luck, as a quoted number that begins with 0 is.
  private static let triesPerText: Int = 3

  private let records: [Draft]
  private let values: [String]
  private let keys: [String]
  private var replacements: [String: String] = [:]
  private var taken: Set<String>
  /// Fixed, so that a result can be repeated. What it draws owes nothing to the text but its shape.
  private var random: SeededGenerator = SeededGenerator(seed: 1)

  /// Drops from the header whatever a replay does not read. What says how to read the log is no text of anybody's.
  init(_ records: [Draft]) {
    records[0].members.removeAll { !Self.formatKeys.contains($0.key ?? "") || $0.key == "time" }
    for (key, value) in records[0].members
    where ["feature", "actions", "dates", "stateDates"].contains(key) {
      value.freeze()
    }
    let nodes = records.flatMap(\.nodes)
    let values = Set(nodes.compactMap(\.text)).filter { !$0.allSatisfy(\.isWhitespace) }
    let keys = Set(nodes.flatMap(\.members).compactMap(\.key)).subtracting(Self.formatKeys)
      .subtracting(values)
    self.records = records
    self.values = values.sorted()
    self.keys = keys.sorted()
    taken = values.union(keys)
  }

  var log: String { Draft.log(of: records, replacing: replacements) }

  var result: ShrinkResult.Anonymity {
    ShrinkResult.Anonymity(
      replacedCount: replacements.count, keptTexts: values.filter { replacements[$0] == nil },
      keptKeys: keys.filter { replacements[$0] == nil })
  }

  mutating func run(stillFails: (String) throws -> Bool) throws {
    let mayChange = values.filter { !Self.formatKeys.contains($0) }
    for texts in [keys] + Array(repeating: mayChange, count: Self.triesPerText) {
      let offers = texts.filter { replacements[$0] == nil }.compactMap { text in
        standIn(for: text).map { (text, $0) }
      }
      try offers.offerInHalves { run in
        let trial = replacements.merging(run) { $1 }
        guard try stillFails(Draft.log(of: records, replacing: trial)) else { return false }
        replacements = trial
        return true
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

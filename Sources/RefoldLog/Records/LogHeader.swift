/// The first record of a recorded log.
package struct LogHeader {
  package let feature: String?
  package let appVersion: String?
  /// The state that the log starts from.
  package let state: JSONDocument?
  /// Whether the recorder wrote that state unasked, at the start of the app's run.
  package let isStateAutomatic: Bool
  /// Whether its actions were written by their stored fields.
  package let isByFields: Bool
  /// Whether Refold's recorder or one of its commands wrote the log.
  let isRecorded: Bool
  /// What it says that numbers mean where they stand for dates.
  private let statedDates: DateNumbers?
  /// The same for its own state, where that has come from elsewhere than the actions.
  package let stateDates: DateNumbers?
  package let isRedacted: Bool
  package let session: String?
  /// The `seq` of the last action before this file, if the header says.
  package let after: Int?
  /// Whether earlier actions of its session are in another file.
  package let isLaterPart: Bool
  package let line: Int
  /// The whole record on one line.
  package let json: String

  /// `nil` if the log leaves that open.
  package var dates: DateNumbers? { statedDates ?? (isRecorded ? .foundation : nil) }

  /// `nil` if the first record of a log's first batch is no header.
  init?(startOf batch: RecordBatch) throws {
    guard let root = batch.wholeRecord(at: 0), let version = root.key("refold")?.value else {
      return nil
    }
    let record = batch.records[0]
    guard let number = version.wholeNumber, (1...UInt64(LogFormat.version)).contains(number) else {
      throw batch.problem(
        .newerFormat(found: JSONValue(version).text, newest: LogFormat.version), in: record)
    }
    if let feature = root.key("feature")?.value, feature.kind != .string {
      throw batch.problem(.badEnvelope(key: "feature"), at: feature, in: record)
    }
    func dateNumbers(_ name: StaticString) throws -> DateNumbers? {
      guard let key = root.key(name) else { return nil }
      guard let dates = DateNumbers(rawValue: root.text(name) ?? key.value.compact) else {
        throw batch.problem(.badEnvelope(key: "dates"), at: key.value, in: record)
      }
      return dates
    }
    (statedDates, stateDates) = (try dateNumbers("dates"), try dateNumbers("stateDates"))
    let (mark, next) = (PartMark(root), batch.wholeRecord(at: 1))
    let firstNumber = next?.key("seq")?.value.wholeNumber
    (feature, session, after) = (mark.feature, mark.session, mark.after)
    appVersion = root.text("appVersion")
    state = mark.hasState ? try batch.state(in: record) : nil
    isStateAutomatic = root.key("automatic")?.value.kind == .true
    isByFields = number > 1 && root.text("actions") == "fields"
    isRedacted = root.key("redacted")?.value.kind == .true
    // In format 1 only the first action tells these two.
    isRecorded =
      session != nil || isByFields || root.key("shrunk") != nil || next?.key("seed") != nil
      || (number == 1 && next == nil)
    isLaterPart = after != nil || (mark.hasState && session == nil && firstNumber ?? 0 > 1)
    line = record.line
    json = root.compact
  }
}

/// What a header says of its file's place in a session.
struct PartMark {
  let feature: String?
  /// `nil` in format 1.
  let session: String?
  /// The `seq` of the last action before this part.
  let after: Int?
  /// How many actions just before it were never written.
  let lostCount: Int?
  let hasState: Bool

  init(_ header: JSONNode) {
    func number(_ key: StaticString) -> Int? {
      header.key(key)?.value.wholeNumber.map { Int(min($0, LogFormat.largestCount)) }
    }
    (feature, session) = (header.text("feature"), header.text("session"))
    (after, lostCount) = (number("after"), number("lost"))
    hasState = header.key("state") != nil
  }

  func mayContinue(_ first: PartMark) -> Bool {
    hasState && feature == first.feature && session == first.session
      && (session == nil) == (after == nil)
  }
}

extension JSONNode {
  /// The string under a key.
  func text(_ name: StaticString) -> String? {
    key(name).flatMap { $0.value.isText ? $0.value.string : nil }
  }

  /// The paths that a record says were masked in it.
  package var maskedPaths: [String] {
    guard let list = key("masked")?.value, list.kind == .array else { return [] }
    return list.children.filter(\.isText).map(\.string)
  }
}

import Foundation
import RefoldEngine
import Testing

struct TimeTests {
  enum Action: Codable, Equatable {
    case touch
    case setDue(Date)
  }

  /// 2027-01-02T09:00:00Z.
  private static let nine: Double = 820_573_200

  @Test(arguments: [
    ("820573200.25", 0.25), ("1798880400", 0), ("1798880400.759", 0.759), ("1798880400123", 0.123),
    (#""1798880400""#, 0), (#""2027-01-02T09:00Z""#, 0), (#""20270102T090000.5Z""#, 0.5),
    (#""20270102T1030+0130""#, 0), (#""2027-01-02t09:00:00,25z""#, 0.25),
    (#""2027-01-02 04:00:00 -05""#, 0),
  ])
  func aRecordsTimeIsReadInAnyForm(written: String, fraction: Double) {
    for key in ["time", "timestamp"] {
      let reading = read(#"{"\#(key)":\#(written),"action":"touch"}"#.utf8, as: Action.self)
      #expect(reading.times == [Self.nine + fraction], "\(reading.error ?? "")")
    }
  }

  @Test(arguments: [
    "9e9", "9e15", #""2027-01-02T09Z""#, #""2027-0102T09:00Z""#, #""20270102T09:00Z""#,
    #""2027-01-02T09:00""#, #""2027-01-02T09:00:00+01:""#, #""1500-02-29T00:00:00Z""#,
  ])
  func aTimeThatCannotBeIsAnError(written: String) {
    let reading = read(#"{"time":\#(written),"action":"touch"}"#.utf8, as: Action.self)
    #expect(reading.error?.contains("'time' must be") == true)
  }

  @Test func aSmallTimestampIsNoTime() {
    #expect(read(#"{"timestamp":1234.5,"action":"touch"}"#.utf8, as: Action.self).times == [nil])
  }

  @Test(arguments: [
    (
      "1798880400", "1798880400 is 2027-01-02T09:00:00Z in Unix seconds, or 2058-01-02T09:00:00Z in"
    ),
    ("631152000000", "is 1990-01-01T00:00:00Z in Unix milliseconds"),
    ("1798880400000", "is 2027-01-02T09:00:00Z in Unix milliseconds, or the year 59005 in"),
  ])
  func aDateWithTwoReadingsNamesBoth(number: String, message: String) {
    let reading = readBothWays(#"{"refold":2} {"setDue":\#(number)}"#.utf8, as: Action.self)
    #expect(reading.error?.contains(message) == true, "\(reading.error ?? "")")
  }

  @Test(arguments: [
    (#"{"refold":2,"dates":"unix"} {"setDue":1798880400}"#, nine),
    (#"{"refold":2,"dates":"unix"} {"setDue":1798880400500}"#, nine + 0.5),
    (#"{"refold":2,"dates":"unix-ms"} {"setDue":1000}"#, -978_307_199),
    (#"{"refold":2,"dates":2001} {"setDue":1798880400}"#, 1_798_880_400),
    (#"{"refold":1} {"seq":1,"seed":7,"action":{"setDue":{"_0":1798880400}}}"#, 1_798_880_400),
    (#"{"setDue":820573200}"#, nine), (#"{"setDue":63113904000}"#, 63_113_904_000),
  ])
  func aDateIsReadAsTheLogSays(log: String, interval: Double) {
    let expected = Action.setDue(Date(timeIntervalSinceReferenceDate: interval))
    #expect(readBothWays(log.utf8, as: Action.self).actions == [expected])
  }

  private static var feature: Feature<Date?, Action> {
    @MainActor get {
      Feature("task", initial: nil) { (due: inout Date?, action: Action) in
        if case .setDue(let date) = action { due = date }
      }
    }
  }

  @MainActor
  @Test func theOptionSaysWhichAndAShrunkLogRemembers() throws {
    let feature = Self.feature.invariant("noneDue") { $0 == nil }
    let shrunk = try refold(
      "shrink", "-", "--dates", "unix", "--anonymize", "-o", "-",
      input: #"{"setDue":1798880400}"#, features: [feature])
    let replay = try refold(
      "replay", "-", "--no-timings", input: shrunk.output, features: [feature])
    #expect(replay.lines.first == "#1 setDue(2027-01-02T09:00:00Z)")
  }

  @MainActor
  @Test func theOptionLeavesRefoldsOwnFilesAlone() throws {
    let scratch = try Scratch()
    let state = try scratch.write("820573200", to: "state.json")
    let recorded = #"{"refold":2,"session":"a"} {"seq":1,"action":{"setDue":{"_0":820573200}}}"#
    func due(_ log: String, _ options: String...) throws -> String {
      try refold(
        arguments: ["state", "-", "--dates", "unix"] + options, input: log, features: [Self.feature]
      ).output
    }
    #expect(try due(recorded) == "2027-01-02T09:00:00Z\n")
    #expect(try due(#""touch""#, "--initial", state) == "2027-01-02T09:00:00Z\n")
    let log = try scratch.write(#""touch""#, to: "log.ndjson")
    _ = try refold(
      "debug", log, "--dates", "unix", "--initial", state, input: "save \(scratch["saved.ndjson"])",
      features: [Self.feature])
    #expect(try due(contents(of: scratch["saved.ndjson"])) == "2027-01-02T09:00:00Z\n")
  }

  @Test func anAmbiguousDateIsNotSwallowed() {
    struct Forgiving: Decodable {
      let due: Date?
      init(from decoder: any Decoder) throws { due = try? [String: Date](from: decoder)["due"] }
    }
    let error = read(#"{"due":1798880400}"#.utf8, as: Forgiving.self).error
    #expect(error?.contains("say which with --dates") == true)
  }

  @Test func everyDayIsSpelledAsTheGregorianCalendarHasIt() throws {
    var random = SeededGenerator(seed: 1582)
    for _ in 0..<5000 {
      var unix = Int.random(in: -62_135_596_799..<250_000_000_000, using: &random)
      var parts = tm()
      gmtime_r(&unix, &parts)
      let expected = String(
        format: "%04d-%02d-%02dT%02d:%02d:%02dZ", parts.tm_year + 1900, parts.tm_mon + 1,
        parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec)
      let date = Date(timeIntervalSince1970: Double(unix))
      try #require(ByteBuffer.string { $0.append(lossless: date) } == expected)
      try #require(Date(lossless: expected) == date)
    }
  }

  @MainActor
  @Test func anExpectationOfFormat1KeepsItsJulianDates() throws {
    let scratch = try Scratch()
    try scratch.write(#"{"setDue":"1500-01-10T00:00:00Z"}"#, to: "old.ndjson")
    for (format, status) in [(1, 0), (2, 1)] as [(Int, Int32)] {
      try scratch.write(
        """
        {"refold-expected":\(format),"feature":"task"}
        {"step":0,"state":null}
        {"step":1,"action":"setDue","payload":"1500-01-01T00:00:00Z","changes":[{"op":"replace","path":"","old":null,"value":"1500-01-01T00:00:00Z"}]}

        """, to: "old.expected")
      #expect(try refold("check", scratch.path, features: [Self.feature]).status == status)
    }
  }
}

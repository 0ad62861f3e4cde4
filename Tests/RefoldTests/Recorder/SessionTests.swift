import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

/// A session is one log, however many files hold it.
@MainActor
struct SessionTests {
  struct Tally: Equatable {
    var count: Int = 0
    var rows: [String] = []
  }

  enum Action: Equatable {
    case begin, tap, end
    case load(Int)
  }

  private static func reduce(_ tally: inout Tally, _ action: Action) {
    tally.count += 1
    if case .load(let count) = action { tally.rows = (0..<count).map { "row number \($0)" } }
  }

  private let feature: Feature<Tally, Action> = Feature("f", initial: Tally(), reduce: Self.reduce)
    .monitor("endFollowsBegin", memory: false) { hasBegun, action, _ in
      hasBegun = hasBegun || action == .begin
      return hasBegun || action != .end
    }

  private func taps(_ count: Int) -> [Action] { Array(repeating: .tap, count: count) }

  private func rotated(in scratch: Scratch? = nil) throws -> RecordedRun<Tally, Action> {
    let run = try RecordedRun(from: Tally(), in: scratch, reduce: Self.reduce) { $0.sizeCap = 900 }
    run.send([.begin] + taps(28) + [.end])
    return run
  }

  @Test func aFolderOrItsJoinedPartsReplayFromTheFirst() throws {
    let run = try rotated()
    let outcomes = try [
      refold("bisect", run.folder, features: [feature]),
      refold("bisect", "-", input: run.text, features: [feature]),
    ]
    #expect(run.paths.count > 2)
    for outcome in outcomes {
      #expect(outcome.lines.first == "✓ no violation in 30 actions")
      #expect(outcome.lines.last == "  endFollowsBegin  applied 30 times")
    }
    #expect(try feature.replay(URL(fileURLWithPath: run.folder)).state == run.state)
  }

  @Test func aLaterPartAloneRaisesNoFalseAlarm() throws {
    let run = try rotated()
    let outcome = try refold("bisect", try #require(run.paths.last), features: [feature])
    #expect(outcome.status == 0)
    #expect(outcome.output.contains("monitors are not checked: endFollowsBegin"))
    #expect(!outcome.output.contains("✓"))
  }

  @Test func aFolderOfSeveralSessionsMeansTheNewest() throws {
    let older = try rotated()
    let newer = try RecordedRun(from: Tally(), in: older.scratch, reduce: Self.reduce) {
      $0.now = { .now + 60 }
    }
    newer.send(taps(2))
    let outcome = try refold("replay", newer.folder, "--no-timings", features: [feature])
    #expect(outcome.lines.last == "2 actions, no violations")
    #expect(
      try refold("bisect", newer.folder, features: [feature]).output == "✓ no failure in 2 logs\n")
    #expect(outcome.errors.contains("note: reading the newest of 2 sessions: \(newer.paths[0])"))
    #expect(
      try refold("bisect", "-", input: older.text + newer.text, features: [feature]).status == 2)
  }

  @Test func damageIsNamedInThePartThatHasIt() throws {
    let run = try rotated()
    let damaged = try contents(of: run.paths[1]).replacing(#""tap""#, with: #""tip""#)
    try Data(damaged.utf8).write(to: run.recorder.fileURLs[1])
    #expect(
      try refold("bisect", run.folder, features: [feature]).errors.contains("\n\(run.paths[1]):2:"))
  }

  @Test func partsOfFormatOneJoinToo() throws {
    let parts = [
      #"{"refold":1} {"seq":1,"action":"begin"}"#,
      #"{"refold":1,"state":{"count":1,"rows":[]}}"# + "\n" + #"{"seq":2,"action":"end"}"#,
    ]
    #expect(
      try refold("bisect", "-", input: parts.joined(), features: [feature]).output.hasPrefix("✓"))
    #expect(try refold("bisect", "-", input: parts[1], features: [feature]).status == 0)
    #expect(
      try refold(
        "bisect", "-", input: parts[0] + parts[1].replacing(":2", with: ":1"), features: [feature]
      ).status == 2)
  }

  @Test func aMissingPartIsAGapThatEveryCommandCrosses() throws {
    let run = try rotated()
    try FileManager.default.removeItem(atPath: run.paths[1])
    let replay = try feature.replay(URL(fileURLWithPath: run.folder))
    #expect(replay.state == run.state)
    #expect(replay.steps.count { $0.action == "(gap)" } == 1)
    #expect(replay.caveats.first?.hasPrefix("the log lacks ") == true)
    let small = try refold(
      "shrink", run.folder, "--invariant", "count < 20", "-o", "-", features: [feature]
    ).output
    #expect(
      try refold("bisect", "-", "--invariant", "count < 20", input: small, features: [feature])
        .status == 1)
    #expect(
      try refold("debug", run.folder, input: "goto end\nprint count\n", features: [feature]).output
        .contains("30"))
  }

  @Test func recordingGoesOnAfterItsFolderIsDeleted() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.reduce)
    run.send(taps(3))
    try FileManager.default.removeItem(atPath: run.folder)
    run.send(taps(4))
    #expect(run.failures.count == 1)
    #expect(run.failures.first?.contains("_00001.ndjson was deleted") == true)
    let replay = try feature.replay(URL(fileURLWithPath: run.folder))
    #expect(replay.state.count == 7)
    #expect(replay.steps.count == 4)
  }

  @Test(.startsPrograms, arguments: [70, 123, 400])
  nonisolated func aRunThatMeetsAFullDiskAndIsKilledLosesOnlyTheOutage(after count: Int) throws {
    let scratch = try Scratch()
    let returned = try runUntilKilled(["outage", scratch.path], afterLines: count)
    let outcome = try shell("faulty-app replay . --format json", in: scratch.path)
    let numbers = outcome.output.matches(of: /"action":"add","payload":(\d+)/).compactMap {
      Int($0.1)
    }
    let resumed = numbers[39]
    #expect(numbers.count >= returned && resumed >= 60)
    #expect(numbers == Array(1..<40) + Array(resumed..<resumed + numbers.count - 39))
    #expect(
      outcome.output.firstMatch(of: /"kind":"gap","line":\d+,"count":(\d+)/)?.1 == "\(resumed - 40)"
    )
    #expect(!outcome.output.contains("divergence"))
  }

  @Test func aStateLargerThanTheCapCausesNoStorm() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.reduce) { $0.sizeCap = 20_000 }
    run.send([.load(2000)] + taps(200))
    #expect(run.paths.count <= 3)
    #expect(
      run.failures == ["sizeCap cannot take effect: the state alone is larger, with its types"])
  }

  @Test func theFolderIsBoundedOldestFirstAndOtherFilesStay() throws {
    let scratch = try Scratch()
    let oldPaths = try rotated(in: scratch).paths
    try scratch.write("mine", to: "logs/notes.ndjson")
    let run = try RecordedRun(from: Tally(), in: scratch, reduce: Self.reduce) {
      $0.folderCap = 8000
      $0.now = { .now + 60 }
    }
    for _ in 0..<300 {
      run.send([.tap])
      #expect((oldPaths + run.paths).compactMap { FileStatus(of: $0)?.size }.reduce(0, +) <= 8000)
    }
    #expect(!oldPaths.contains(where: File.exists))
    #expect(try contents(of: run.folder + "/notes.ndjson") == "mine")
    #expect(try feature.replay(try #require(run.recorder.fileURLs.last)).state.count == 300)
  }

  @Test func aFileThatIsBeingWrittenIsSpared() throws {
    let quiet = try RecordedRun(from: Tally(), reduce: Self.reduce)
    quiet.send([.tap])
    let busy = try RecordedRun(from: Tally(), in: quiet.scratch, reduce: Self.reduce) {
      $0.folderCap = 8000
    }
    busy.send(taps(300))
    quiet.send([.tap])
    #expect(quiet.failures == [])
    #expect(try feature.replay(quiet.recorder.fileURLs[0]).steps.count == 2)
    #expect(try !busy.text.contains(#""seq":1,"#))
  }

  @Test func theLastWrittenIsTheNewestWhateverTheClockSaid() throws {
    let scratch = try Scratch()
    func launch(taps count: Int, daysAhead: Double) throws -> [String] {
      let run = try RecordedRun(from: Tally(), in: scratch, reduce: Self.reduce) {
        ($0.folderCap, $0.now) = (20_000, { .now + daysAhead * 86_400 })
      }
      run.send(taps(count))
      return run.paths
    }
    for _ in 0..<6 { _ = try launch(taps: 40, daysAhead: 30) }
    let crashed = try launch(taps: 10, daysAhead: 0)
    _ = try launch(taps: 1, daysAhead: 0)
    #expect(crashed.allSatisfy(File.exists))
    #expect(try feature.replay(URL(fileURLWithPath: scratch["logs"])).steps.count == 1)
  }

  @Test(arguments: [(2, true), (LogFormat.version, false)])
  func theUsualCapSparesOnlyOlderFormats(version: Int, isSpared: Bool) throws {
    let scratch = try Scratch()
    let old = try scratch.write(
      #"{"refold":\#(version),"feature":"f"}"#, to: "f-20260102T090000050Z-1a2b3c4d_00001.ndjson")
    try File(old, for: .updating).truncate(to: 201_000_000)
    Recorder<Tally, Action>(feature: "f", directory: scratch.url).record(.tap)
    #expect(File.exists(old) == isSpared)
  }

  @Test func aLongLogHasItsStateWholeOnlyOnce() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.reduce)
    run.send([.load(500)] + taps(1000))
    #expect(try run.text.ranges(of: "$fields").count == 1)
    #expect(try run.text.ranges(of: "row number 499").count == 1)
  }

  @Test func anOptionThatCannotTakeEffectIsReportedOnce() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.reduce) { $0.checkpointInterval = 2 }
    for _ in 0..<9 { run.recorder.record(.tap) }
    #expect(run.failures.count == 1)
    #expect(run.failures.first?.hasPrefix("checkpointInterval cannot take effect") == true)
  }

  @Test func noStateIsWrittenUnaskedWhenThatIsTurnedOff() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.reduce) {
      $0.checkpointsAutomatically = false
    }
    run.send(taps(40))
    #expect(try !run.text.contains("$fields"))
  }

  @Test(arguments: [(3, 0), (3000, 2)])
  func aCyclicOrVeryDeepStateHarmsNothing(length: Int, failureCount: Int) throws {
    final class Link: SafeToRecord {
      var next: Link?
      weak var previous: Link?
    }
    let links = (0..<length).map { _ in Link() }
    for (first, second) in zip(links, links.dropFirst()) {
      (first.next, second.previous) = (second, first)
    }
    let run = try RecordedRun(from: links[0]) { (_: inout Link, _: Action) in }
    run.send(taps(3))
    #expect(run.failures.count == failureCount)
    #expect(read(try run.text.utf8, as: Action.self).actions == taps(3))
    for link in links { link.next = nil }
  }
}

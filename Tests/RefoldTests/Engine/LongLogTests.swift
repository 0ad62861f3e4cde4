import Foundation
import RefoldEngine
import Testing

/// What is done only for a long log or a long value gives what the plain way gives.
@MainActor
struct LongLogTests {
  struct Inner {
    var rare: Int = 0
    var flickers: Bool = false
    var filler: String = String(repeating: "-", count: 70)
  }

  struct Account {
    var entries: [Int] = []
    var isLocked: Bool = false
    var flickers: Bool = false
    var inner: Inner = Inner()
    var untouched: String = "same"
    var error: (any Error)?
  }

  enum Action {
    case add(Int)
    case toggleLock, flicker, rarely, pay, idle
    case fail(any Error)
  }

  struct Declined: Error { var code: Int }

  private static func reduce(_ account: inout Account, _ action: Action) {
    switch action {
    case .add(let amount): account.entries.append(amount)
    case .toggleLock: account.isLocked.toggle()
    case .flicker:
      account.flickers.toggle()
      account.inner.flickers.toggle()
    case .rarely: account.inner.rare += 1
    case .fail(let error): account.error = error
    case .pay, .idle: break
    }
  }

  private static func randomRecords(count: Int, seed: UInt64) -> [String] {
    var random = SeededGenerator(seed: seed)
    return (1...count).map { _ in
      switch Int.random(in: 0..<600, using: &random) {
      case 0: #""rarely""#
      case 1:
        #"{"fail":{"$type":"RefoldTests.LongLogTests.Declined","$value":{"code":\#(Int.random(in: 0..<3, using: &random))}}}"#
      case 2..<6: #""toggleLock""#
      case 6..<20: #""flicker""#
      case 20..<40: #"{"add":1}"#
      default: #""idle""#
      }
    }
  }

  @Test(arguments: 1...4 as ClosedRange<UInt64>, ["unlocked", "steady", "action != .pay"])
  func aStoryIsTheSameWithDiffsOfOnlySomeSteps(seed: UInt64, rule: String) throws {
    let feature = Feature("f", initial: Account(), reduce: Self.reduce)
      .property("isLong") { $0.entries.count % 16 > 7 }
      .invariant(
        "unlocked", whenSending: { if case .pay = $0 { true } else { false } },
        because: { "\($0.isLocked)" }, holds: { _ in false }
      )
      .monitor("steady", memory: false) { flickered, action, account in
        flickered = account.flickers
        return if case .pay = action { false } else { true }
      }
    let log = (Self.randomRecords(count: 1500, seed: seed) + [#""pay""#]).joined(separator: "\n")
    let story = try refold("bisect", "-", "--invariant", rule, input: log, features: [feature])
    var plain = ""
    let search = try Search(for: Query(invariant: rule), in: openLog(log, of: feature))
    var style = Style()
    style.showsTimings = false
    _ = try search.explain(in: style, isBrief: false) { finding in
      plain = Pen.string { finding.write(for: search.goal, with: $0) }
      return true
    }
    #expect(story.output.contains("step 1501"))
    #expect(story.output == plain)
  }

  @Test func aSubstatesFieldsEachHaveTheirLastStep() throws {
    let feature = Feature("f", initial: Account(), reduce: Self.reduce)
    let log = #""rarely" "flicker" "toggleLock" "pay""#
    let story = try refold(
      "bisect", "-", "--where", "action == .pay", input: log, features: [feature])
    let expected = ["  #2  inner: Inner", "  #1    rare: 1", "  #2    flickers: true"]
    #expect(story.lines.contains(expected), "\(story.output)")
  }

  @Test(arguments: ["text", "json"])
  func stepsThatOtherThreadsSpellComeOutTheSameAndInOrder(format: String) throws {
    struct Plain {
      var entries: [Int] = []
      var count: Int = 0
    }
    let feature = Feature("f", initial: Plain()) { (state: inout Plain, action: Action) in
      if case .add(let amount) = action { state.entries.append(amount) }
      state.count += 1
    }
    .property("isOdd") { $0.count % 2 == 1 }
    .invariant("notRound") { $0.count % 1000 != 0 }
    var records = Self.randomRecords(count: 6000, seed: 9)
    records.insert(#"{"seq":4000,"state":{"$fields":{"entries":[],"count":4000}}}"#, at: 4000)
    records.insert(#""unknown""#, at: 5000)
    let scratch = try Scratch()
    let log = try scratch.write(records.joined(separator: "\n"), to: "log.ndjson")
    let command = ["replay", log, "--no-timings", "--skip-bad", "--format", format]
    // With a filter, every step is spelled as it comes.
    let plain = try refold(arguments: command + ["--where", "true"], features: [feature])
    #expect(plain.output.utf8.count > 200_000)
    #expect(try refold(arguments: command, features: [feature]) == plain)
  }

  @Test(.enabled(if: ProcessInfo.processInfo.activeProcessorCount > 1, "there is one core"))
  func anotherThreadDoesSpellSteps() throws {
    let log = try openLog(String(repeating: "\"resetError\"\n", count: 3000))
    let console = Console(results: try File.temporary(), diagnostics: try File.temporary())
    let helped = DispatchSemaphore(value: 0)
    let writers = Locked(Set<Bool>())
    let backlog = try #require(
      StepBacklog(for: log, to: console) { _ in
        // The main thread could do it all before a helper has started.
        let isFirst = writers.locked { $0.insert(SystemThread.isCurrent).inserted }
        if SystemThread.isCurrent {
          helped.signal()
        } else if isFirst {
          _ = helped.wait(timeout: .now() + 60)
        }
        return { _ in }
      })
    try backlog.run(log.pass(Pass.Options(.changes))) { _ in }
    #expect(backlog.spelledCount == 3000)
    #expect(writers.locked { $0.contains(true) })
  }

  @Test(.startsPrograms) func aCrashLateInALongReplayLosesAndRepeatsNoStep() throws {
    let log =
      String(repeating: "\"settings.toggleBiometrics\"\n", count: 5000) + "\"confirmTransfer\""
    let scratch = try Scratch()
    let outcome = try refold(
      "replay", scratch.write(log, to: "log.ndjson"), "--feature", "app", "--no-timings")
    let numbers = outcome.lines.filter { $0.hasPrefix("#") }.map {
      Int($0.dropFirst().prefix(while: \.isNumber))
    }
    #expect(numbers == Array(1...5001))
    #expect(outcome.lines.last == "5,001 actions, crash at step 5001, no violations")
  }

  @Test func theDebuggerGoesBackThroughAStateOfObjects() throws {
    final class Counter { var count: Int = 0 }
    let feature = Feature("f", initial: Counter()) { (counter: inout Counter, add: Int) in
      counter.count += add
    }
    let scratch = try Scratch()
    let log = try scratch.write(String(repeating: "{\"action\":2}\n", count: 900), to: "log.ndjson")
    let commands =
      "goto end\nback\np count\nstate\ngoto 500\nback 3\np count\nnext 5\nstate\ngoto 20\np count\n"
    let outcome = try refold("debug", log, "--no-timings", input: commands, features: [feature])
    let answers = outcome.lines.filter { Int($0) != nil || $0.hasPrefix("count: ") }
    #expect(answers == ["1798", "count: 1798", "994", "count: 1004", "40"])
  }

  @Test func anExpectationGrowsWithTheEditsOfALongText() throws {
    func feature(typing letter: String) -> Feature<String?, Int> {
      Feature("f", initial: String(repeating: "é", count: 5000)) {
        (text: inout String?, place: Int) in
        guard let old = text else { return }
        text = old.prefix(place) + (place == 70 ? letter : "ü") + old.dropFirst(place + 1)
      }
    }
    let scratch = try Scratch()
    try scratch.write(
      (1...100).map { "{\"action\":\($0)}" }.joined(separator: "\n"), to: "a.ndjson")
    #expect(
      try refold("check", scratch.path, "--update", features: [feature(typing: "x")]).status == 0)
    #expect(try contents(of: scratch["a.expected"]).utf8.count < 25_000)
    #expect(try refold("check", scratch.path, features: [feature(typing: "x")]).status == 0)
    let changed = try refold("check", scratch.path, features: [feature(typing: "y")])
    #expect(changed.status == 1)
    #expect(changed.output.contains("step 70"))
  }

  @Test func anEditOfALargeLeafIsShownWithItsSurroundings() throws {
    let zeros = String(repeating: "0", count: 24)
    let feature = Feature("f", initial: Data(count: 100_000)) { (data: inout Data, _: Int) in
      data[50_000] = 0xAB
    }
    let outcome = try refold("replay", "-", input: #"{"action":1}"#, features: [feature])
    #expect(outcome.lines[1] == "   └─ state: …\(zeros)00\(zeros)… → …\(zeros)ab\(zeros)…")
  }
}

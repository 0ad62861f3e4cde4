import Foundation
import RefoldTesting
import Testing

/// A singleton or a static counter must give the answers of a fresh process, or a refusal.
@Suite(.startsPrograms)
struct CarryOverTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write(
      #"{"refold":1,"feature":"alarm"} "count" "arm" "count" "fire""#, to: "alarm.ndjson")
    try scratch.write(#""countCalls" "chatter" "countCalls" "countCalls""#, to: "calls.ndjson")
  }

  private func run(_ command: String, input: String = "") throws -> Outcome {
    try shell("faulty-app " + command, input: input, in: scratch.path)
  }

  @Test func bisectNamesTheTrueCause() throws {
    let violation = try parsed(run("bisect alarm.ndjson --format json").output)["violation"]
    #expect(violation?["cause"]?["step"]?.integer == 2)
  }

  @Test func aSingletonThatTheLogChangesIsNoUnsteadyInitialState() throws {
    #expect(try run("bisect - --feature alarm", input: #""count""#).output.hasPrefix("✓"))
  }

  @Test func shrinkKeepsWhatAFreshProcessNeeds() throws {
    #expect(try run("shrink alarm.ndjson -o -").lines.dropFirst() == [#""arm""#, #""fire""#])
    #expect(try run("shrink calls.ndjson -o -").lines.count == 4)
  }

  @Test func aStateDoesNotDifferFromItself() throws {
    #expect(try run("diff calls.ndjson@1 calls.ndjson@1").output == "no differences\n")
    #expect(try run("diff calls.ndjson - < calls.ndjson").output == "no differences\n")
    #expect(try run("diff calls.ndjson@3 calls.ndjson@1").output == "result: 2 → 1\n")
  }

  @Test func theDebuggerShowsTheSameStepEachTime() throws {
    let outcome = try run(
      "debug calls.ndjson", input: "c\np result\ngoto 1\np result\nc\nskip 1\np result\n")
    #expect(outcome.lines.filter { Int($0) != nil } == ["3", "1", "2"])
    #expect(outcome.lines.count { $0.contains("✗ resultIsNotThree") } == 2)
  }

  @Test func noFixtureDependsOnAnother() throws {
    try FileManager.default.removeItem(atPath: scratch["calls.ndjson"])
    for name in ["a", "b", "c"] { try scratch.write(#""countCalls""#, to: name + ".ndjson") }
    #expect(try run("check . --update --accept-failures").status == 0)
    #expect(try contents(of: scratch["c.expected"]) == contents(of: scratch["a.expected"]))
    #expect(try run("check b.ndjson").status == 0)
    #expect(try run("check .").status == 0)
  }

  @Test func aCheckpointThatAgreesDisturbsNothing() throws {
    let log = """
      {"refold":1,"feature":"tickets"}
      {"serve":"a"} {"serve":"b"} {"serve":"c"} {"serve":"d"} "take"
      {"seq":5,"state":{"served":["d","c","b","a"],"tickets":[{"number":1}]}}
      "take"
      """
    #expect(try run("bisect -", input: log).status == 0)
  }

  @Test func anInitialStateThatCanBeMadeOnlyOnceIsNoFailure() throws {
    for options in ["", "--no-worker"] {
      let outcome = try run("state - --feature once " + options, input: #""take""#)
      #expect(outcome.status == 0)
      #expect(outcome.output.contains("number: 1"))
    }
  }

  @Test func twoLogsAreMatchedByComputedIDs() throws {
    func write(_ numbers: [Int], to name: String) throws {
      let tickets = numbers.map { #"{"number":\#($0)}"# }.joined(separator: ",")
      try scratch.write(
        #"{"refold":1,"feature":"tickets","state":{"served":[],"tickets":[\#(tickets)]}} {"serve":""}"#,
        to: name)
    }
    try write([1, 2], to: "x.ndjson")
    try write([3, 1], to: "y.ndjson")
    #expect(
      try run("diff x.ndjson y.ndjson").lines == [
        "tickets[1]: removed Ticket(number: 2)", "tickets[0]: added Ticket(number: 3)",
      ])
  }

  @Test func inOneProcessTheDebuggerGoesBackOverAClock() throws {
    try scratch.write(#""readClock" "readClock""#, to: "clock.ndjson")
    let outcome = try run("debug clock.ndjson --no-worker", input: "n\nn\nback\n")
    #expect(outcome.errors == "")
  }

  @Test(arguments: [
    "bisect calls.ndjson", "shrink calls.ndjson -o -", "debug calls.ndjson", "stats calls.ndjson",
  ])
  func inOneProcessTheCommandRefuses(command: String) throws {
    let outcome = try run(command + " --no-worker")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("in the same process, at result;"))
  }

  @MainActor @Test func theLibraryRefusesAndNamesThePath() throws {
    struct Order { var id: Int = 0 }
    var nextID = 0
    let feature = Feature("f", initial: Order()) { (order: inout Order, _: String) in
      nextID += 1
      order.id = nextID
    }
    let url = URL(fileURLWithPath: try scratch.write(#""new""#, to: "orders.ndjson"))
    #expect(
      thrown(RefoldError.self) { try feature.replay(url) }?.description.contains("at id;") == true)
    #expect(thrown(RefoldError.self) { try feature.bisect(url) as Any } != nil)
  }

  @MainActor @Test func theLibraryLetsDatesAndUUIDsDiffer() throws {
    let feature = Feature("f", initial: [UUID: Date]()) { (stamps: inout [UUID: Date], _: String) in
      stamps[UUID()] = Date()
    }
    let url = URL(fileURLWithPath: try scratch.write(#""a" "b""#, to: "stamps.ndjson"))
    #expect(try feature.replay(url).state.count == 2)
  }
}

import Foundation
import RefoldEngine
import Testing

/// Whatever weakens a verdict is said by every command, and is in its JSON.
@Suite(.startsPrograms)
@MainActor
struct CaveatTests {
  nonisolated private static let commands: [String] = [
    "replay LOG", "bisect LOG --invariant true", "state LOG", "diff LOG@0 LOG", "blame LOG self",
    "stats LOG", "report LOG -o -", "shrink LOG -o -", "debug LOG", "check LOG",
  ]

  private func output(of command: String, on log: String) throws -> String {
    let outcome = try shell("refold " + command.replacing("LOG", with: log))
    return outcome.output + outcome.errors
  }

  @Test(arguments: commands)
  func skippedRecordsAreCountedByType(command: String) throws {
    #expect(
      try output(of: command, on: "fixtures/user/retry.ndjson").contains(
        "decode skipped 1 record: analytics/retryTapped (1)"))
  }

  /// The other commands count a divergence as a failure.
  @Test(arguments: [
    "bisect LOG --invariant true", "state LOG", "diff LOG@0 LOG", "blame LOG self",
    "shrink LOG -o -",
  ])
  func aDivergenceIsSaid(command: String) throws {
    #expect(
      try output(of: command, on: "fixtures/app/back-swipe.ndjson").contains(
        "has diverged from the app by step 2"))
  }

  @Test(arguments: [
    "replay LOG", "bisect LOG", "bisect LOG --all --invariant false", "diff LOG@0 LOG",
    "blame LOG user", "stats LOG", "check LOG",
  ])
  func theyAreInTheJSON(command: String) throws {
    let text = try output(
      of: command + " --format json 2>/dev/null", on: "fixtures/user/retry.ndjson")
    #expect(text.contains(#""caveats":[{"kind":"skipped","counts":{"analytics/retryTapped":1}"#))
    for line in text.split(separator: "\n") { _ = try parsed(String(line)) }
  }

  @Test(arguments: [
    (#"{"seq":2,"stopped":"full"}"#, "the recorder stopped at line 2, and the app went on"),
    (#"{"seq":2,"act"#, "the log is cut off at line 2"),
  ])
  func aLogThatStoppedEarnsNoTick(ending: String, caveat: String) throws {
    let outcome = try refold(
      "bisect", "-", input: #"{"seq":1,"action":"resetError"}"# + "\n" + ending)
    #expect(outcome.status == 0)
    #expect(outcome.lines.prefix(2) == ["no violation in 1 action, but:", "  ! " + caveat])
  }

  @Test func anInitialStateThatDiffersBetweenEvaluationsIsSaid() throws {
    struct Draft {
      var id: UUID = UUID()
      var count: Int = 0
    }
    let feature = Feature("f", initial: Draft()) { (draft: inout Draft, _: String) in
      draft.count += 1
    }
    let outcome = try refold("bisect", "-", input: #""a""#, features: [feature])
    #expect(
      outcome.lines[1] == "  ! the initial state differs from one evaluation to the next, at id")
  }

  @Test func updateRecordsSkippedRecordsOnlyOnRequest() throws {
    let scratch = try Scratch()
    try scratch.write(contents(of: fixture("user/retry.ndjson")), to: "a.ndjson")
    #expect(
      try refold("check", scratch.path, "--update").output.contains(
        "decode skips the records of type 'analytics/retryTapped'"))
    #expect(scratch.names == ["a.ndjson"])
    #expect(try refold("check", scratch.path, "--update", "--accept-failures").status == 0)
    try scratch.write(
      contents(of: scratch["a.ndjson"]).replacing("503", with: "504"), to: "a.ndjson")
    #expect(try refold("check", scratch.path, "--update").status == 0)
  }

  @Test func aMisspeltProtocolActionIsAnError() throws {
    let log = #"{"refold":1,"feature":"user"} {"type":"getUserData","payload":{"id":7}}"#
    let misspelt = try refold("bisect", "-", "--invariant", "action != 'Faild'", input: log)
    #expect(misspelt.errors.contains("no action named 'Faild'; did you mean 'Failed'?"))
    #expect(try refold("bisect", "-", "--invariant", "action != 'Failed'", input: log).status == 0)
    #expect(try refold("replay", "-", "--action", "GetUser", input: log).status == 2)
  }

  @Test func whereTypesListNoActionsTheLogDoes() throws {
    let feature = Feature<Int, Any>(
      "f", initial: 0, decode: { $0.count }, reduce: { (_: inout Int, _: Any) in })
    func bisect(_ rule: String) throws -> Outcome {
      try refold("bisect", "-", "--invariant", rule, input: "{}", features: [feature])
    }
    #expect(try bisect("action != 'Int'").status == 1)
    #expect(try bisect("action != 'Imt'").errors.contains("did you mean 'Int'?"))
  }
}

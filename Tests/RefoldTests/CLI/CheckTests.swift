import Foundation
import Testing

@Suite(.startsPrograms)
@MainActor
struct CheckTests {
  private let scratch: Scratch
  private let log: String =
    #"{"updateAmount":5}"# + "\n" + #"{"updateAmount":7}"# + "\n" + #"{"updateAmount":9}"# + "\n"

  init() throws {
    scratch = try Scratch()
  }

  private func check(_ options: String = "") throws -> Outcome {
    try shell("refold check . \(options)", in: scratch.path)
  }

  private func record(_ names: String...) throws {
    for name in names { try scratch.write(log, to: name + ".ndjson") }
    #expect(try check("--update").status == 0)
  }

  private func edit(_ name: String, _ change: (String) -> String) throws {
    try scratch.write(change(contents(of: scratch[name])), to: name)
  }

  @Test func bundledFixturesPass() throws {
    let outcome = try refold("check", fixture(""))
    #expect(outcome.status == 0 && outcome.lines.last == "13 fixtures: 13 passed, 0 failed")
  }

  @Test func noFixturesFails() throws {
    #expect(
      try check()
        == Outcome(
          status: 2, output: "",
          errors: "refold: error: no fixtures (.ndjson or .jsonl files) in .\n"))
    #expect(try refold("check", fixture("counter"), scratch.path).status == 2)
  }

  @Test func aMissingExpectationFailsEveryTime() throws {
    try scratch.write(log, to: "a.ndjson")
    #expect(try [check().status, check().status] == [1, 1])
    #expect(scratch.names == ["a.ndjson"])
  }

  @Test func anOrphanFailsAndIsNeverDeleted() throws {
    try record("a", "b")
    try FileManager.default.removeItem(atPath: scratch["b.ndjson"])
    #expect(try check("--update").output.contains("✗ ./b.expected: has no log"))
    #expect(try check().status == 1)
  }

  @Test(arguments: [2, 4])
  func aLongerOrShorterLogFails(count: Int) throws {
    try record("a")
    try scratch.write(
      (log + #""resetError""#).split(separator: "\n").prefix(count).joined(separator: "\n"),
      to: "a.ndjson")
    let outcome = try check()
    #expect(
      outcome.status == 1
        && outcome.output.contains("the number of steps: expected 3, got \(count)"))
  }

  @Test func aDifferenceOnlyInAMiddleStepFails() throws {
    try record("a")
    try edit("a.ndjson") { $0.replacing("7", with: "8") }
    let expected = """
      ✗ ./a.ndjson: differs from its expectation at step 2
          step 2 (updateAmount): amount: expected 7, got 8
          to accept: refold check --update ./a.ndjson

      Mismatches by path:
        `amount` differs in 1: ./a.ndjson

      No transfer fixture sends: accountsLoaded, selectFromAccount, selectToAccount, transferCompleted, transferFailed, loadAccounts, submitTransfer, resetError
      1 fixture: 0 passed, 1 failed

      """
    #expect(try check() == Outcome(status: 1, output: expected))
  }

  @Test func howAnExpectationPutsItDoesNotMatter() throws {
    try record("a")
    try edit("a.expected") { text in
      "\u{FEFF}"
        + text.replacing("\n", with: "\r\n").replacing(#""value":7"#, with: #""value":7.0"#)
        .replacing(
          #"{"op":"replace","path":"/amount","old":7,"#,
          with: #"{"op":"remove","path":"/amount"},{"op":"add","path":"/amount","#)
    }
    #expect(try check().status == 0)
  }

  @Test func aNewFieldDoesNotBuryARegression() throws {
    try record("a", "b", "c", "d", "e", "f")
    for name in ["a", "b", "c", "d", "e", "f"] {
      try edit(name + ".expected") { $0.replacing(#","lastTransaction":null"#, with: "") }
    }
    try edit("e.ndjson") { $0.replacing("7", with: "8") }
    let output = try check().output
    #expect(
      output.contains("  `lastTransaction` added in 6\n  `amount` differs in 1: ./e.ndjson\n"))
    #expect(
      output.contains("amount: expected 7, got 8") && output.contains("… and 2 more with just this")
    )
    #expect(
      try check("--update --only lastTransaction").lines.last
        == "6 fixtures: 0 passed, 5 updated, 1 failed")
    #expect(try check().lines.last == "6 fixtures: 5 passed, 1 failed")
  }

  @Test func failuresAreRecordedOnlyOnRequestAndMayNotVanish() throws {
    try scratch.write(#"{"updateAmount":-1}"#, to: "a.ndjson")
    #expect(
      try [check("--update").status, check("--update --accept-failures").status, check().status]
        == [1, 0, 0])
    try edit("a.ndjson") { $0.replacing("-", with: "") }
    #expect(try check().output.contains("a recorded failure is gone: amountNotNegative"))
  }

  @Test func aCutOffLogIsNotRecorded() throws {
    try scratch.write(log + #"{"upd"#, to: "a.ndjson")
    #expect(try check("--update").output.contains("not updated: the log is cut off"))
    #expect(scratch.names == ["a.ndjson"])
  }

  @Test(arguments: [("readClock", "stamp"), ("takeFromSet", "result")])
  func aReducerThatIsNotDeterministicIsRefused(action: String, path: String) throws {
    try scratch.write("{\"add\":1}\n\"\(action)\"\n", to: "a.ndjson")
    let outcome = try shell(
      "SWIFT_DETERMINISTIC_HASHING=1 faulty-app check . --update", in: scratch.path)
    #expect(outcome.status == 1 && outcome.output.contains("not deterministic"))
    #expect(outcome.output.contains("step 2 (\(action)): \(path): one replay gave"))
    #expect(scratch.names == ["a.ndjson"])
  }

  @Test(arguments: [
    (#"{"readIndex":0}"#, #""giveUp""#), (#""giveUp""#, #""trapByCount""#),
    (#""giveUp""#, #""recurse""#),
  ])
  func aRecordedCrashDoesNotCoverOneOfAnotherKindOrPlace(recorded: String, other: String) throws {
    try scratch.write(recorded, to: "a.ndjson")
    #expect(
      try shell("faulty-app check . --update --accept-failures", in: scratch.path).status == 0)
    try scratch.write(other, to: "a.ndjson")
    #expect(
      try shell("faulty-app check .", in: scratch.path).output.contains(
        "a recorded failure is gone: crash in the reducer"))
  }

  @Test func updateAddsTheKindToACrashThatWasRecordedWithoutIt() throws {
    for name in ["crash.ndjson", "crash.expected"] {
      try scratch.write(
        contents(of: packageRoot + "/Tests/RefoldTests/Released/0.1.0/app/" + name), to: name)
    }
    #expect(try check("--update").lines.last == "1 fixture: 0 passed, 1 updated, 0 failed")
    #expect(try contents(of: scratch["crash.expected"]).contains(#""halt":{"kind":"crash""#))
  }

  @Test func aLogWithAnotherNameIsNotPassedOverInSilence() throws {
    try record("a")
    try scratch.write(log, to: "b.json")
    try scratch.write(contents(of: fixture("transfer/before.json")), to: "state.json")
    try scratch.write("# Notes", to: "README.md")
    #expect(
      try check().lines.filter { $0.contains("not checked") } == [
        "./b.json: warning: not checked: if it is a log, end its name in .ndjson or .jsonl"
      ])
  }

  @Test func aMismatchIsExplainedAsADiffWouldBe() throws {
    func loading(_ ids: [Int]) -> String {
      "{\"accountsLoaded\":[" + ids.map { #"{"id":"\#($0)","name":"n"}"# }.joined(separator: ",")
        + "]}"
    }
    try scratch.write(loading([1, 2, 3]), to: "a.ndjson")
    _ = try check("--update")
    try scratch.write(loading([2, 3]), to: "a.ndjson")
    #expect(
      try check().lines[1]
        == #"    step 1 (accountsLoaded): accounts[0] removed; it was Account(id: "1", name: "n")"#)
  }

  @Test(.enabled(if: (try? shell("git --version").status) == 0))
  func underGitBisectTroubleSkipsTheCommit() throws {
    try scratch.write("{\"nope\":1}", to: "a.ndjson")
    let commit = "git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m"
    let script = """
      git init -q . && \(commit) a && \(commit) b && \(commit) c && git bisect start HEAD HEAD~2 >/dev/null
      git bisect run sh -c 'refold check . >/dev/null; echo $? > status' >/dev/null; cat status
      refold check . >/dev/null; echo $?
      """
    #expect(try shell(script, in: scratch.path).lines == ["125", "2"])
  }

  @Test func unreadableFilesAreNamedAndTheRestStillRun() throws {
    try record("a", "b", "c")
    try edit("a.ndjson") { _ in "{\"nope\":1}" }
    try edit("b.expected") { "<<<<<<< HEAD\n" + $0 }
    let outcome = try check("--junit report.xml")
    #expect(outcome.status == 2 && outcome.lines.last == "3 fixtures: 1 passed, 2 failed")
    #expect(
      outcome.output.contains("./a.ndjson: line 1: no action named 'nope'")
        && outcome.output.contains("./b.expected:1:1:"))
    #expect(
      try contents(of: scratch["report.xml"]).contains(
        #"<testsuite name="refold check" tests="3" failures="0" errors="2">"#))
  }

  @Test func namesStayTextInJUnitAnnotationsAndSuggestedCommands() throws {
    try scratch.write(log, to: "a<&\u{1B}'%,##[x].ndjson")
    let outcome = try shell(
      "GITHUB_ACTIONS=true refold check . --junit report.xml", in: scratch.path)
    let token = outcome.lines[0].dropFirst("::stop-commands::".count)
    #expect(outcome.lines.suffix(2).first == "::\(token)::")
    #expect(outcome.lines.last?.hasPrefix("::error file=/") == true)
    #expect(outcome.lines.last?.contains(#"/a<&\u{1B}'%25%2C##[x].ndjson,line=1::"#) == true)
    #expect(outcome.output.contains(#"--update './a<&\u{1B}'\''%,##[x].ndjson'"#))
    #expect(
      try contents(of: scratch["report.xml"]).contains(#"name="./a&lt;&amp;\u{1B}'%,##[x].ndjson""#)
    )
  }

  @Test func anAcceptedDivergenceDoesNotCoverAnother() throws {
    let checkpoint = #"{"seq":1,"state":{"accounts":[],"amount":9,"isLoading":false}}"#
    try scratch.write(#"{"seq":1,"action":"resetError"}"# + checkpoint, to: "a.NDJSON")
    #expect(try [check("--update --accept-failures").status, check().status] == [0, 0])
    try edit("a.NDJSON") { $0.replacing("false", with: "true") }
    #expect(try check().output.contains("new failure: divergence at isLoading"))
  }
}

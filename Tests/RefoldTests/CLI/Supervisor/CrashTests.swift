import Foundation
import Testing

@Suite(.startsPrograms)
struct CrashTests {
  private func log(endingIn record: String) -> String { "\"chatter\"\n\(record)\n{\"add\":1}\n" }

  @Test(arguments: [
    (#""unwrapFirst""#, "unwrapFirst"), (#"{"readIndex":3}"#, "readIndex"),
    (#""giveUp""#, "giveUp"), (#""recurse""#, "recurse"),
  ])
  func eachKindOfTrapNamesItsStep(record: String, name: String) throws {
    let replay = try shell("faulty-app replay - --no-timings", input: log(endingIn: record))
    #expect(replay.status == 1)
    #expect(replay.output.hasPrefix("#1 chatter\n   └─ no change\n#2 \(name)"))
    #expect(replay.lines[3].hasPrefix("   ✗ the reducer crashed: "))
    #expect(replay.lines[4...] == ["2 actions, crash at step 2, no violations"])
    #expect(replay.errors.contains("<stdin>:2: error: the reducer crashed at step 2 (\(name))"))
    #expect(replay.errors.contains("gave up with 0 items") == (name == "giveUp"))

    let bisect = try shell("cat | faulty-app bisect - --format json", input: log(endingIn: record))
    let violation = try parsed(bisect.output)["violation"]
    #expect(
      bisect.status == 1 && violation?["invariant"]?.string == "crash"
        && violation?["step"]?.integer == 2)
  }

  @Test(arguments: [
    "state", "diff fixtures/app/crash.ndjson@1", "stats", "report -o /dev/null",
    "shrink -o /dev/null",
  ])
  func everyCommandExitsWithAFinding(command: String) throws {
    let outcome = try shell("refold \(command) fixtures/app/crash.ndjson")
    #expect(outcome.status == 1)
    #expect((outcome.output + outcome.errors).contains(/crashe[ds] at (step 6 \()?confirmTransfer/))
  }

  @Test(arguments: ["routes", "'routes[0]'"])
  func blameShowsWhatCameBefore(path: String) throws {
    let outcome = try shell("refold blame fixtures/app/crash.ndjson \(path)")
    #expect(
      outcome.status == 1 && outcome.output.contains("routes[0]: added .transfer")
        && outcome.errors.contains("step 6"))
  }

  @Test func checkGoesOnToTheNextFixture() throws {
    let scratch = try Scratch()
    try scratch.write(log(endingIn: #""giveUp""#), to: "a.ndjson")
    try scratch.write(log(endingIn: #""recurse""#), to: "b.ndjson")
    try scratch.write(log(endingIn: #""chatter""#), to: "c.ndjson")
    let outcome = try shell("faulty-app check . --update", in: scratch.path)
    #expect(
      outcome.lines.last == "3 fixtures: 0 passed, 1 updated, 2 failed"
        && outcome.output.contains("gave up with 0 items"))
    #expect(
      try shell(
        "faulty-app check . --update --accept-failures && faulty-app check .", in: scratch.path
      ).status == 0)
  }

  @Test func aCandidateThatCrashesAnotherWayIsNoMatch() throws {
    let log = #"{"add":1} "chatter" {"add":2} "chatter" "trapByCount""#
    let outcome = try shell("faulty-app shrink - -o -", input: log)
    #expect(outcome.lines.dropFirst() == [#"{"add":1}"#, #"{"add":2}"#, #""trapByCount""#])
  }

  @Test func whatAReducerPrintsStaysOutOfTheResults() throws {
    let outcome = try shell("faulty-app state - --format json", input: #""chatter""#)
    #expect(
      outcome
        == Outcome(
          status: 0, output: #"{"items":[],"result":0,"tags":[]}"# + "\n",
          errors: "chatter from the reducer\n"))
  }

  @Test func aPipedInitialStateSurvivesACrash() throws {
    let scratch = try Scratch()
    try scratch.write(#""giveUp""#, to: "a.ndjson")
    let outcome = try shell(
      "cat | faulty-app bisect a.ndjson --initial -", input: #"{"items":[4],"tags":[],"result":0}"#,
      in: scratch.path)
    #expect(outcome.status == 1 && outcome.output.contains("items: [4]"))
  }

  @Test func theDebuggerSurvivesATrapInAProperty() throws {
    let scratch = try Scratch()
    try scratch.write(#"{"add":1} {"add":-13}"#, to: "a.ndjson")
    let outcome = try shell("faulty-app debug a.ndjson", input: "n\nn\np items\n", in: scratch.path)
    #expect(
      outcome.status == 0 && outcome.output.contains("Stopped before a crash")
        && outcome.lines.last == "[1]")
  }

  @Test func aRuleBrokenByTheCrashingActionIsRecordedToo() throws {
    let outcome = try shell("faulty-app replay - --format json", input: #"{"readIndex":-1}"#)
    #expect(outcome.output.contains(#""violations":["crash","indexIsNotNegative"]"#))
  }

  @Test func aCandidateThatTrapsOnAnotherLineIsNoMatch() throws {
    let outcome = try shell(
      "faulty-app shrink - -o -", input: #"{"add":1} "chatter" {"readBoth":0}"#)
    #expect(outcome.lines.dropFirst() == [#"{"add":1}"#, #"{"readBoth":0}"#])
  }

  @Test(arguments: ["overflow", "abort"])
  func theAppsOwnOutputIsNeverTheReason(action: String) throws {
    let outcome = try shell("faulty-app bisect - --format json", input: #""cryWolf" "\#(action)""#)
    #expect(outcome.output.contains(action))
    #expect(!outcome.output.lowercased().contains("wolf"))
  }

  @Test func aSearchForOneRuleIsNotEndedByAProperty() throws {
    let outcome = try shell(
      "faulty-app bisect - --invariant resultIsNotThree",
      input: #"{"add":-13} {"add":3} {"readIndex":1}"#)
    #expect(outcome.lines.first == "✗ resultIsNotThree violated at step 3 (line 1)")
  }

  @Test func aTrapInATransitionShowsWhatTheReducerDid() throws {
    let outcome = try shell("faulty-app replay - --feature watched", input: #"{"tag":0}"#)
    #expect(outcome.output.contains("tags[0]: added 0"))
    #expect(outcome.errors.contains("the rule 'tagsGrow' crashed"))
  }

  @Test func aTrapInAStateFilesPropertyIsNamedAsThat() throws {
    let scratch = try Scratch()
    try scratch.write(#"{"items":[-13],"tags":[],"result":0}"#, to: "a.json")
    let outcome = try shell("faulty-app diff a.json -", input: #""chatter""#, in: scratch.path)
    #expect(outcome.errors.contains("a.json: error: the property 'isLucky' crashed"))
  }

  @Test func aPageOfStepsAfterACrashIsAFinding() throws {
    #expect(try shell("refold report fixtures/app/crash.ndjson --from 7 -o -").status == 1)
  }

  @Test func theDebuggerRefusesAProgramThatHasBeenRebuilt() throws {
    let scratch = try Scratch()
    try scratch.write(#""chatter""#, to: "a.ndjson")
    let command = """
      install() { cp "$(command -v faulty-app)" new; mv new app; }
      install
      { until grep -q chatter out; do sleep 0.05; done; install; echo skip 1; } 2>/dev/null |
        ./app debug a.ndjson >out 2>&1
      cat out
      """
    #expect(try shell(command, in: scratch.path).output.contains("app has been rebuilt"))
  }

  @Test(
    arguments: ["replay", "bisect", "stats", "shrink -o -", "report -o /dev/null"],
    [("add", "the property 'isLucky'"), ("tag", "the rule 'tagsAreSafe'")])
  func aTrapInAPropertyOrARuleIsNamedAsThat(
    command: String, fault: (action: String, culprit: String)
  ) throws {
    let outcome = try shell("faulty-app \(command) -", input: "{\"\(fault.action)\":-13}")
    #expect(outcome.status == 1)
    #expect(outcome.errors.contains(fault.culprit + " crashed at "))
  }

  @Test func aRuleMayTrapOnStatesThatItDoesNotGuard() throws {
    let outcome = try shell(
      "faulty-app bisect - --feature guarded", input: #"{"add":0} {"tag":99}"#)
    #expect(outcome.lines.first == "✗ firstIsPositive violated at step 2 (line 1)")
    #expect(!outcome.output.contains("caus"))
  }

  @Test func aTrapOnTheAppsOwnThreadIsLaidToItsStep() throws {
    let outcome = try shell("faulty-app bisect -", input: #""chatter" "crashElsewhere""#)
    #expect(outcome.status == 1)
    #expect(outcome.errors.contains("a thread that the app started crashed at step 2"))
  }

  @Test(arguments: [0, 30_000])
  func aTrapWhileDecodingNamesItsLine(after count: Int) throws {
    let log = String(repeating: "{\"tag\":1}\n", count: count) + #"{"poisoned":{"_0":1}}"#
    let outcome = try shell("faulty-app state -", input: log)
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("<stdin>:\(count + 1): error: decoding this record crashed"))
  }

  @Test func stepsAreNeitherLostNorRepeatedBeforeACrash() throws {
    let log = String(repeating: "{\"add\":1}\n", count: 3000) + #""giveUp""#
    let outcome = try shell("cat | faulty-app replay - --format json", input: log)
    #expect(try outcome.lines.map { try parsed($0)["step"]?.integer } == Array(0...3001))
  }

  @Test func aCrashInOneOfTwoLogsNamesThatLog() throws {
    let outcome = try shell("refold diff fixtures/app/crash.ndjson fixtures/app/back-swipe.ndjson")
    #expect(outcome.errors.contains("crash.ndjson:7: error: the reducer crashed at step 6"))
  }

  @Test(arguments: [
    ("library", #""giveUp""#, "crashed"), ("library", #""quit""#, "exited"),
    ("replay --no-worker", #""giveUp""#, "crashed"),
  ])
  func inOneProcessAHaltIsNamedBeforeTheEnd(command: String, record: String, verb: String) throws {
    let scratch = try Scratch()
    try scratch.write(log(endingIn: record), to: "a.ndjson")
    let outcome = try shell(
      "SWIFT_BACKTRACE=enable=no faulty-app \(command) a.ndjson", in: scratch.path)
    #expect(outcome.status != 0)
    #expect(outcome.errors.contains("a.ndjson:2: error: the reducer \(verb) at step 2"))
  }

  @Test func aTrapIsReportedThoughTheCallerHadSignalsBlocked() throws {
    var (all, earlier) = (sigset_t(), sigset_t())
    sigfillset(&all)
    pthread_sigmask(SIG_BLOCK, &all, &earlier)
    defer { pthread_sigmask(SIG_SETMASK, &earlier, nil) }
    #expect(
      try shell("faulty-app bisect -", input: #""giveUp""#).output.contains("gave up with 0 items"))
  }
}

import Testing

struct CrashTests {
  private func log(endingIn record: String) -> String { "\"chatter\"\n\(record)\n{\"add\":1}\n" }

  @Test(arguments: [
    (#""unwrapFirst""#, "unwrapFirst"), (#"{"readIndex":3}"#, "readIndex"),
    (#""giveUp""#, "giveUp"), (#""recurse""#, "recurse"),
  ])
  func eachKindOfTrapNamesItsStep(record: String, name: String) throws {
    let replay = try shell("faulty-app replay - --no-timings", input: log(endingIn: record))
    #expect(replay.status == 1)
    #expect(
      replay.output.hasPrefix("#1 chatter\n   └─ no change\n#2 \(name)")
        && replay.lines.last == "   ✗ the reducer crashed")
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
          status: 0, output: #"{"items":[],"result":0}"# + "\n",
          errors: "chatter from the reducer\n"))
  }

  @Test func aPipedInitialStateSurvivesACrash() throws {
    let scratch = try Scratch()
    try scratch.write(#""giveUp""#, to: "a.ndjson")
    let outcome = try shell(
      "cat | faulty-app bisect a.ndjson --initial -", input: #"{"items":[4],"result":0}"#,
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
    #expect(outcome.lines.last?.hasSuffix(#""violations":["crash","indexIsNotNegative"]}"#) == true)
  }
}

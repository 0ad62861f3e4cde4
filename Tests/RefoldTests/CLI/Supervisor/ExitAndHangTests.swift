import Foundation
import RefoldCLI
import Testing

@Suite(.startsPrograms)
struct ExitAndHangTests {
  @Test(arguments: [("quit", "exit"), ("waitForItems", "hang")])
  func isAFindingWithItsStep(action: String, kind: String) throws {
    let log = "\"chatter\"\n\"\(action)\"\n\"chatter\"\n"
    let bisect = try shell("faulty-app bisect - --timeout 0.3 --format json", input: log)
    let violation = try parsed(bisect.output)["violation"]
    #expect(bisect.status == 1)
    #expect(violation?["invariant"]?.string == kind)
    #expect(violation?["step"]?.integer == 2)

    let replay = try shell("faulty-app replay - --timeout 0.3 --no-timings", input: log)
    #expect(replay.status == 1)
    #expect(replay.lines.last == "2 actions, \(kind) at step 2, no violations")

    let shrink = try shell("faulty-app shrink - --timeout 0.3 -o -", input: log)
    #expect(shrink.lines.dropFirst() == ["\"\(action)\""])
  }

  @Test func anExitIsRecordedLikeACrash() throws {
    let scratch = try Scratch()
    try scratch.write(#""quit""#, to: "a.ndjson")
    let statuses = try ["--update", "--update --accept-failures", ""].map {
      try shell("faulty-app check . \($0)", in: scratch.path).status
    }
    #expect(statuses == [1, 0, 0])
  }

  @Test func theLimitIsForEachActionAndNotForTheLog() throws {
    let log = String(repeating: "{\"nap\":100}\n", count: 25)
    #expect(try shell("faulty-app bisect - --timeout 2", input: log).status == 0)
  }

  @Test func waitingForALiveLogIsNoHang() throws {
    let command =
      #"{ echo '"chatter"'; sleep 1; echo '"chatter"'; } | faulty-app bisect - --timeout 0.3"#
    #expect(try shell(command).status == 0)
  }

  @Test func waitingForASlowReaderIsNoHang() throws {
    let command = "{ faulty-app bisect - --timeout 0.3; echo $?; } 2>&1 | { sleep 1; tail -n 1; }"
    #expect(try shell(command, input: #""babble""#).output == "0\n")
  }

  @Test func aHangInDecodingNamesItsLine() throws {
    let outcome = try shell(
      "faulty-app bisect - --timeout 0.3", input: "\"chatter\"\n{\"stuck\":1}")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("<stdin>:2: error: decoding this record hung"))
  }

  @Test func whatWasPrintedBeforeAHangIsShown() throws {
    let outcome = try shell(
      "faulty-app bisect - --timeout 0.3", input: #""chatter" "waitForItems""#)
    #expect(outcome.errors.contains("chatter from the reducer"))
  }

  /// Shrinking allows its candidates less time than this nap takes.
  @Test func aSlowActionDoesNotStandInForAHang() throws {
    let log = #"{"nap":1300} "waitForItems""#
    let outcome = try shell("faulty-app shrink - --timeout 2 -o -", input: log)
    #expect(outcome.lines.dropFirst() == [#""waitForItems""#])
  }

  @Test func aWhatIfThatHangsIsStoppedBeforeAndCanBeUndone() throws {
    let scratch = try Scratch()
    try scratch.write(#"{"add":1} "chatter" "waitForItems""#, to: "a.ndjson")
    let outcome = try shell(
      "faulty-app debug a.ndjson --timeout 0.3", input: "skip 1\nc\nundo\nc\np items\n",
      in: scratch.path)
    #expect(outcome.output.contains("Stopped before a hang; 'skip 2'"))
    #expect(outcome.lines.suffix(3) == ["This is the end of the log.", "(refold) p items", "[1]"])
  }

  @Test func aWhatIfThatFailsChangesNothing() throws {
    let scratch = try Scratch()
    try scratch.write(#"{"add":1} {"add":2}"#, to: "a.ndjson")
    let commands = "n\nsend {\"poisoned\":{\"_0\":1}}\ngoto end\np items\nundo\n"
    let outcome = try shell("faulty-app debug a.ndjson", input: commands, in: scratch.path)
    #expect(outcome.lines.contains("[1, 2]"))
    #expect(outcome.errors.contains("there is no skip or send to undo"))
  }

  /// The worker holds the far end of the results, so they end only once it has gone.
  @Test(arguments: [SIGTERM, SIGKILL])
  func noWorkerOutlivesItsCommand(signal: Int32) throws {
    let scratch = try Scratch()
    let log = try scratch.write(#""chatter" "waitForItems""#, to: "a.ndjson")
    let (output, command) = try startFaultyApp(["replay", log, "--timeout", "0"])
    let received = ByteBuffer()
    while !received.string.contains("#1 chatter") {
      try #require(output.read(into: received, upTo: 4096) > 0)
    }
    command.send(signal)
    command.wait()
    repeat {
      try #require(output.becomesReadable(withinMilliseconds: 60_000))
    } while try output.read(into: received, upTo: 4096) > 0
  }
}

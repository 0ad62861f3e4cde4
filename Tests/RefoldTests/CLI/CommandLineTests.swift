import Foundation
import RefoldCLI
import Testing

@Suite(.startsPrograms)
@MainActor
struct CommandLineTests {
  @Test(arguments: [
    "replay", "state", "diff", "bisect", "check", "blame", "shrink", "debug", "stats", "report",
    "features",
  ])
  func everyCommandHasHelpCompletionsAndAPlaceInTheManual(command: String) throws {
    let help = try refold("help", command)
    #expect(try help == refold(command, "-h") && help.status == 0 && help.errors.isEmpty)
    #expect(
      ["OVERVIEW:", "USAGE: refold \(command)", "OPTIONS:", "EXAMPLES:"].allSatisfy(
        help.output.contains))
    for shell in ["bash", "zsh", "fish"] {
      #expect(try refold("--generate-completion-script", shell).output.contains(command))
    }
    let manual = try contents(of: packageRoot + "/Sources/RefoldCLI/RefoldCLI.docc/Commands.md")
    for option in help.output.matches(of: /\n  (?:-o, )?(--[a-z-]+)/) {
      #expect(manual.contains(option.1), "\(option.1)")
    }
  }

  @Test func usageErrorsNameTheCauseAndTheNearestSpelling() throws {
    let expected = """
      refold: error: no option named '--form'; did you mean '--format'?
      Usage: refold replay LOG [options]
        See 'refold replay --help' for more.

      """
    #expect(
      try refold("replay", "--form", "json") == Outcome(status: 2, output: "", errors: expected))
    #expect(try refold("bisct").errors.contains("did you mean 'bisect'?"))
    #expect(try refold("replay").errors.contains("LOG is missing"))
    #expect(
      try refold("replay", "a", "--format", "xml").errors.contains(
        "--format takes text, json, not 'xml'"))
    #expect(
      try refold("replay", "--", "--from").errors == "--from: error: No such file or directory\n")
    #expect(try refold("--version").output == Refold.version + "\n")
  }

  @Test func features() throws {
    let expected = """
      counter: CounterState, CounterAction
        invariants: loadingWhileInFlight (monitor)
        actions:
          dataLoaded       {"dataLoaded":1}
          incrementTapped  {"incrementTapped":{}}
          decrementTapped  {"decrementTapped":{}}
          loadTapped       {"loadTapped":{}}

      """
    #expect(try refold("features", "--feature", "counter") == Outcome(status: 0, output: expected))
  }

  @Test func filesThatCannotBeRead() throws {
    #expect(
      try refold("replay", "nowhere.ndjson")
        == Outcome(
          status: 2, output: "", errors: "nowhere.ndjson: error: No such file or directory\n"))
    #expect(
      try refold("bisect", packageRoot + "/Sources/refold")
        == Outcome(
          status: 2, output: "",
          errors: "Sources/refold: error: this folder has no log (a .ndjson or .jsonl file)\n"))
  }

  @Test(.enabled(if: FileManager.default.fileExists(atPath: "/dev/full")))
  func aFullDiskIsAnError() throws {
    let outcome = try shell("refold replay fixtures/transfer/completed.ndjson > /dev/full")
    #expect(
      outcome
        == Outcome(
          status: 2, output: "", errors: "standard output: error: No space left on device\n"))
  }

  @Test func aClosedPipeEndsQuietlyWithTheTrueStatus() throws {
    let log = String(repeating: "\"resetError\"\n", count: 5000) + #"{"updateAmount":-1}"#
    let outcome = try shell("{ refold replay - --no-timings; echo $? >&2; } | head -1", input: log)
    #expect(outcome == Outcome(status: 0, output: "#1 resetError\n", errors: "1\n"))
  }

  @Test func outputKeepsPaceWithALiveLog() throws {
    let (log, logEnd) = try ChildProcess.makeChannel()
    let (output, outputEnd) = try ChildProcess.makeChannel()
    let child = try ChildProcess(
      builtProgram("refold"), arguments: ["replay", "-", "--format", "json"],
      variables: ProcessInfo.processInfo.environment,
      files: [logEnd, outputEnd, outputEnd])
    let received = ByteBuffer()
    for step in 1...6 {
      try log.write("{\"updateAmount\":\(step)}\n")
      while !received.string.contains("\"step\":\(step),") {
        try #require(output.becomesReadable(withinMilliseconds: 60_000))
        _ = try output.read(into: received, upTo: 4096)
      }
    }
    withExtendedLifetime(child) {}
  }
}

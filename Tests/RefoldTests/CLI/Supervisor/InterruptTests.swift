import Foundation
import RefoldCLI
import Testing

/// Ctrl-C, while the app's code is running.
@Suite(.startsPrograms)
struct InterruptTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  /// Interrupts `faulty-app` once an `announceWait` is waiting. Returns its status and all its results.
  private func interrupt(_ arguments: String...) throws -> (
    ChildProcess.Ending, String
  ) {
    let (output, command) = try startFaultyApp(arguments + ["--timeout", "0"])
    try scratch.waitForFile("waiting")
    command.send(SIGINT)
    let received = ByteBuffer()
    while try output.read(into: received, upTo: 4096) > 0 {}
    return (command.wait(), received.string)
  }

  private var wait: String { #"{"announceWait":{"file":"\#(scratch["waiting"])"}}"# }

  @Test func aShrinkWritesItsBestSoFar() throws {
    let log = try scratch.write(#"{"add":3} \#(wait) "unwrapFirst""#, to: "a.ndjson")
    let (ending, results) = try interrupt("shrink", log, "-o", scratch["small.ndjson"])
    #expect(ending == .exit(status: 1))
    #expect(results.contains("Interrupted: this is the best so far"))
    #expect(try shell("faulty-app bisect small.ndjson", in: scratch.path).status == 1)
  }

  @Test func anyOtherCommandEnds() throws {
    let (ending, _) = try interrupt("replay", scratch.write(wait, to: "a.ndjson"))
    #expect(ending == .signal(SIGINT))
  }
}

enum ShrinkCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "shrink", summary: "Cut a failing log down to the few actions that matter.",
    discussion:
      "The result fails with the same invariant, action and reason, and does not if any one action is dropped. Ctrl-C writes the best result so far.",
    arguments: [.log], options: [.output, .invariant] + Option.reading + [.format, .color],
    examples: [
      "shrink session.ndjson -o fixtures/same-account.ndjson",
      "shrink session.ndjson --invariant canSubmit -o small.ndjson",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    let outputPath = invocation.outputPath
    let log = try invocation.log(invocation.input(arguments.positional[0]))
    try invocation.refuseToOverwrite(log, with: outputPath)
    _ = try Goal(invariant: arguments[.invariant], in: log)
    var script = try Script(of: log)
    let originalCount = script.entries.count
    let worker = try Worker(in: invocation.environment)
    let start = Stopwatch.now
    guard let failure = try worker.firstFailure(in: script, invariant: arguments[.invariant]) else {
      invocation.console.diagnose {
        $0.line(
          "no violation or crash in \(counted(originalCount, "action")), so nothing was written; a divergence cannot be shrunk"
        )
      }
      return .clean
    }
    guard failure.step > 0 else {
      throw RefoldError(
        .other("\(failure.invariant) fails in the initial state, before any action"))
    }
    // Leaving actions out may send a reducer into a loop.
    let patience = 5000 + 20 * (Stopwatch.now - start) / 1_000_000

    var shrinker = Shrinker(script.entries, failing: failure)
    var isComplete = true
    if invocation.environment.ownsProcess { Interruption.watch() }
    do {
      try shrinker.run { candidate, bestCount in
        invocation.console.showProgress("shrinking: \(counted(bestCount, "action")) so far")
        script.entries = candidate
        // A candidate that cannot be folded is no match.
        let found = try? worker.firstFailure(
          in: script, invariant: arguments[.invariant], withinMilliseconds: patience)
        try Interruption.check()
        return found
      }
    } catch is Interruption {
      isComplete = false
    }
    script.entries = shrinker.best
    try invocation.write(script.logBytes(), to: outputPath, madeFrom: log)
    let report = ShrinkReport(
      failure: failure, originalCount: originalCount, keptLines: script.entries.map(\.line),
      isComplete: isComplete,
      path: outputPath)
    if outputPath == "-" {
      invocation.console.diagnose(report.write)
    } else if invocation.wantsJSON {
      invocation.write(report.json)
    } else {
      report.write(with: invocation.pen)
    }
    return .finding
  }
}

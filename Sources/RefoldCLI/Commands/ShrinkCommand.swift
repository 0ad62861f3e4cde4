enum ShrinkCommand: Command {
  private static let anonymize: Option = Option(
    name: "anonymize",
    help: "Replace every text that the failure can do without, and list the rest.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "shrink", summary: "Cut a failing log down to the few actions that matter.",
    discussion:
      "The result fails with the same invariant, action and reason, and does not if any one action is dropped. Ctrl-C writes the best result so far.",
    arguments: [.log],
    options: [.output, .invariant, .sought, anonymize] + Option.rerunning + [.format, .color],
    examples: [
      "shrink session.ndjson -o fixtures/same-account.ndjson",
      "shrink session.ndjson --invariant canSubmit -o small.ndjson",
      "shrink session.ndjson --anonymize -o to-share.ndjson",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let (log, console) = (try invocation.log(), invocation.console)
    let output = try OutputFile(
      invocation.arguments[.output] ?? "-", replacing: LogFormat.shrunkSignatures, for: invocation)
    let session = try ShrinkSession(
      of: log, for: invocation.query(), with: invocation.runner)
    guard let finding = session.search.finding else {
      invocation.conclude(session.search.verdict, resultsShowCaveats: false)
      console.diagnose {
        $0.line(
          "no violation or crash in \(counted(session.actionCount, "action")), so nothing was written; a divergence cannot be shrunk"
        )
      }
      return .clean
    }
    if let line = session.forbiddenLines.first {
      let cause = "allowing forbids this action, so the declarations are narrower than the app"
      invocation.context.warn(
        LogProblem(.unreadable(cause), file: session.search.verdict.fileName, line: line))
    }
    invocation.surviveInterrupts()
    let (shrunk, result) = try session.shrinkToLog(
      finding, anonymizing: invocation.arguments.has(anonymize)
    ) {
      console.showProgress($0)
    }
    try output.write(Array(shrunk.utf8))
    if output.path == nil {
      console.diagnose { result.write(with: $0, path: nil) }
    } else if invocation.wantsJSON {
      console.json.write(result)
      if result.anonymity == nil {
        console.diagnose { $0.line("note: " + ShrinkResult.dataNotice) }
      }
    } else {
      result.write(with: invocation.pen, path: output.path)
    }
    return .finding
  }
}

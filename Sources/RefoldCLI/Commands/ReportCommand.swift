enum ReportCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "report", summary: "Write one self-contained HTML page for browsing a log.",
    discussion:
      "A page holds up to \(grouped(ReportPage.mostActions)) actions; choose part of a longer log with --from and --to.",
    arguments: [.log], options: [.output, .from, .to] + Option.reading,
    examples: [
      "report session.ndjson -o session.html",
      "report session.ndjson --from 14:30 --to 14:35 -o part.html",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let (range, log) = (try invocation.range(), try invocation.log())
    let output = try OutputFile(
      invocation.arguments[.output] ?? "-", replacing: ReportPage.signature, for: invocation)
    let draft = invocation.context.share(try Input(.temporary()))
    let page = try invocation.runner.run(
      PageJob(log: log, range: range, draft: draft), JobOptions())
    guard page.actionCount > 0 else {
      invocation.conclude(page.verdict, resultsShowCaveats: false)
      invocation.console.diagnose { $0.line("no action was left to show, so nothing was written") }
      return .finding
    }
    try output.write(invocation.context[draft].open().readAll())
    if let path = output.path {
      invocation.pen.line("Wrote \(path) with \(counted(page.actionCount, "action"))")
    }
    invocation.conclude(page.verdict, resultsShowCaveats: false)
    return ExitStatus(hasFinding: page.verdict.hasFinding)
  }
}

/// Writes a log's page to a file that the command has open.
struct PageJob: Job {
  struct Output: Codable {
    let actionCount: Int
    let verdict: Verdict
  }

  let log: LogReference
  let range: StepRange
  let draft: SharedInput

  func run(in context: JobContext) throws -> Output {
    let (log, page) = (try Log(log, in: context), ReportPage())
    var options = Pass.Options(.changes)
    options.range = range
    options.outsideRange = .judged
    options.measuresTime = true
    var pass = try log.pass(options)
    try pass.forEachStep { step in
      if step.isInRange { try page.add(step) }
    }
    let verdict = try pass.finish()
    guard page.actionCount > 0 else {
      if verdict.halt != nil { return Output(actionCount: 0, verdict: verdict) }
      throw RefoldError(.other("no action lies between --from and --to"))
    }
    try page.html(featureName: log.feature.name, verdict: verdict).borrowing(
      context[draft].stored.write)
    return Output(actionCount: page.actionCount, verdict: verdict)
  }
}

enum ReportCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "report", summary: "Write one self-contained HTML page for browsing a log.",
    discussion:
      "A page holds up to \(grouped(PageSteps.mostActions)) actions; choose part of a longer log with --from and --to.",
    arguments: [.log], options: [.output, .from, .to] + Option.reading,
    examples: [
      "report session.ndjson -o session.html",
      "report session.ndjson --from 14:30 --to 14:35 -o part.html",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let (range, log) = (try invocation.range(), try invocation.log())
    let output = try OutputFile(
      invocation.arguments[.output] ?? "-", replacing: [ReportPage.signature], for: invocation)
    let draft = invocation.context.share(try Input(.temporary()))
    let page = try invocation.runner.run(
      PageJob(log: log, range: range, draft: draft), JobOptions())
    guard page.actionCount > 0 else {
      invocation.conclude(page.verdict, resultsShowCaveats: false)
      invocation.console.diagnose { $0.line("no action was left to show, so nothing was written") }
      return .finding
    }
    let causes =
      page.verdict.violationCount == 0
      ? []
      : try invocation.runner.run(
        CausesJob(log: log, range: range), JobOptions(after: page.verdict))
    try output.write(
      ReportPage(featureName: page.featureName, verdict: page.verdict, causes: causes)
        .html(steps: invocation.context[draft].open().readAll()))
    if let path = output.path {
      invocation.pen.line("Wrote \(path) with \(counted(page.actionCount, "action"))")
    }
    invocation.conclude(page.verdict, resultsShowCaveats: false)
    return ExitStatus(hasFinding: page.verdict.hasFinding)
  }
}

/// Writes the steps of a log's page to a file that the command has open.
struct PageJob: Job {
  struct Output: Codable {
    let featureName: String
    let actionCount: Int
    let verdict: Verdict
  }

  let log: LogReference
  let range: StepRange
  let draft: SharedInput

  func run(in context: JobContext) throws -> Output {
    let (log, page) = (try Log(log, in: context), PageSteps())
    var options = Pass.Options(.changes)
    options.range = range
    options.outsideRange = .judged
    options.measuresTime = true
    let pass = try log.pass(options)
    try pass.forEachStep { step in
      if step.isInRange { try page.add(step) }
    }
    let verdict = try pass.finish()
    guard page.actionCount > 0 || verdict.halt != nil else {
      throw RefoldError(.other("no action lies between --from and --to"))
    }
    try withExtendedLifetime(page) { try context[draft].stored.write(page.lines) }
    return Output(featureName: log.featureName, actionCount: page.actionCount, verdict: verdict)
  }
}

/// Finds what `bisect` would name as the cause of each violation.
struct CausesJob: Job {
  let log: LogReference
  let range: StepRange

  func run(in context: JobContext) throws -> [ReportPage.Cause] {
    var (query, causes) = (Query(invariant: nil), [ReportPage.Cause]())
    query.range = range
    _ = try Search(for: query, in: Log(log, in: context)).explain(in: Style(), isBrief: true) {
      if let cause = ReportPage.Cause(of: $0) { causes.append(cause) }
      return false
    }
    return causes
  }
}

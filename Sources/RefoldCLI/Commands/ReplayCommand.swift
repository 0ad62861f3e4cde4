enum ReplayCommand: Command {
  private static let action: Option = Option(
    name: "action", value: "NAME",
    help: "Show only this action, or those nested in it. May be repeated.", isRepeatable: true)
  private static let path: Option = Option(
    name: "path", value: "PATH", help: "Show only changes at or under this path.")
  private static let condition: Option = Option(
    name: "where", value: "EXPR", help: "Show only the steps at which this expression is true.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "replay", summary: "Show what each action changed, with timings and violations.",
    discussion:
      "The whole log is always folded and checked, so filters never change the exit status.",
    arguments: [.log],
    options: [.from, .to, action, path, condition, .noTimings] + Option.reading + Option.printing,
    examples: [
      "replay session.ndjson", "replay session.ndjson --from 14:32 --to 14:33",
      "replay session.ndjson --path selectedTo --no-timings",
      "replay session.ndjson --where 'action.name.contains(\"Sav\")'",
      "replay - --format json < session.ndjson",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    var job = ListingJob(
      range: try invocation.range(), log: try invocation.log(), wantsJSON: invocation.wantsJSON)
    job.actions = invocation.arguments.all(action)
    job.condition = invocation.arguments[condition]
    job.watched = try invocation.arguments[path].map {
      .init(path: try StatePath(parsing: $0), text: $0)
    }
    let listing = try invocation.runner.run(job, JobOptions())
    if invocation.wantsJSON {
      StepWriter(to: invocation.console.output, timings: false).write(caveatsOf: listing.verdict)
    } else {
      listing.verdict.writeSummary(shownCount: listing.shownCount, with: invocation.pen)
    }
    invocation.conclude(listing.verdict, resultsShowCaveats: !invocation.wantsJSON)
    return ExitStatus(hasFinding: listing.verdict.hasFinding)
  }
}

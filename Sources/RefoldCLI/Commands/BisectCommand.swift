enum BisectCommand: Command {
  private static let breaks: Option = Option(
    name: "breaks", value: "EXPR",
    help: "Find the first action that turns this expression from true to false.")
  private static let all: Option = Option(name: "all", help: "List every violation, a line each.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "bisect", summary: "Find the first action that violates an invariant, and its cause.",
    discussion: "Every step is checked, so a rule that breaks and later recovers is still found.",
    arguments: [.log],
    options: [.invariant, breaks, all, .from, .to] + Option.reading + Option.printing,
    examples: [
      "bisect session.ndjson", "bisect session.ndjson --invariant canSubmit",
      "bisect session.ndjson --invariant 'amount <= 10000'",
      "bisect session.ndjson --breaks canSubmit --from 14:32",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    if arguments.has(.invariant), arguments.has(breaks) {
      throw UsageError("give --invariant or --breaks, not both")
    }
    var query = Query(invariant: arguments[.invariant])
    query.breaks = arguments[breaks]
    query.range = try invocation.range()
    let (log, runner) = (try invocation.log(), invocation.runner)
    invocation.console.settings.style.showsTimings = false
    var bisection = try runner.run(SearchJob(log: log, query: query), JobOptions())
    var verdict = bisection.verdict
    if arguments.has(all), bisection.finding != nil {
      let job = ListFindingsJob(log: log, query: query, wantsJSON: invocation.wantsJSON)
      verdict = try runner.run(job, JobOptions(after: verdict))
    } else {
      try runner.explain(&bisection, of: log, for: query, style: invocation.pen.style)
      if invocation.wantsJSON {
        invocation.console.json.write(bisection, listsAll: arguments.has(all))
      } else {
        bisection.write(
          with: invocation.pen, command: invocation.commandLine("bisect", arguments.positional[0]))
      }
    }
    invocation.conclude(verdict, resultsShowCaveats: !invocation.wantsJSON)
    return ExitStatus(hasFinding: bisection.finding != nil)
  }
}

enum BisectCommand: Command {
  private static let all: Option = Option(name: "all", help: "List every violation, a line each.")
  private static let folder: Option = Option(
    name: "output", value: "DIR",
    help: "Group the logs, and write a shrunk example of each failure here.", letter: "o")

  static let definition: CommandDefinition = CommandDefinition(
    name: "bisect", summary: "Find the first action that violates an invariant, and its cause.",
    discussion:
      "Every step is checked, so a rule that breaks and later recovers is still found. Several logs, or a folder of them, are grouped by how they fail.",
    arguments: [
      .init(name: "LOG", help: "Logs or folders of them, or - for standard input.", isList: true)
    ],
    options: [.invariant, .breaks, .sought, all, .from, .to, folder] + Option.reading
      + Option.printing,
    examples: [
      "bisect session.ndjson", "bisect session.ndjson --invariant canSubmit",
      "bisect session.ndjson --invariant 'amount <= 10000'",
      "bisect session.ndjson --breaks canSubmit --from 14:32", "bisect logs -o examples",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    guard let first = arguments.positional.first else { throw UsageError("LOG is missing") }
    invocation.console.settings.style.showsTimings = false
    let isOneFile = arguments.positional.count == 1 && FileStatus(of: first)?.isFolder != true
    if isOneFile, !arguments.has(folder) { return try bisect(invocation.log(), for: invocation) }
    guard !arguments.positional.contains("-") else {
      throw UsageError("standard input cannot be grouped with other logs; save it to a file")
    }
    let gathered = try SessionFolder(gathering: arguments.positional)
    let (sessions, unread) = (gathered.sessions, gathered.unreadPaths)
    if !unread.isEmpty {
      invocation.console.diagnose {
        $0.write(
          .note,
          "only .ndjson and .jsonl files of a folder are read, and not " + listed(unread, atMost: 3)
        )
      }
    }
    guard !sessions.isEmpty else { throw SessionFolder.lackOfLogs(in: first) }
    if sessions.count == 1, arguments.positional.count == 1, !arguments.has(folder) {
      let input = try Input(session: sessions[0], among: 1, in: first, note: invocation.note)
      return try bisect(
        invocation.log(at: .shared(invocation.share(input))), for: invocation)
    }
    guard !arguments.has(all) else { throw UsageError("--all takes one log") }
    return try TriageRun(of: sessions, for: invocation).report(withExamplesIn: arguments[folder])
  }

  private static func bisect(_ log: LogReference, for invocation: Invocation) throws -> ExitStatus {
    let (arguments, runner, query) = (
      invocation.arguments, invocation.runner, try invocation.query()
    )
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

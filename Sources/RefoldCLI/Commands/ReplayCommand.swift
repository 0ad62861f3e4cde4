enum ReplayCommand: Command {
  private static let action: Option = Option(
    name: "action", value: "NAME",
    help: "Show only this action, or those nested in it. May be repeated.", isRepeatable: true)
  private static let path: Option = Option(
    name: "path", value: "PATH", help: "Show only changes at or under this path.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "replay", summary: "Show what each action changed, with timings and violations.",
    discussion:
      "The whole log is always folded and checked, so filters never change the exit status.",
    arguments: [.log],
    options: [.from, .to, action, path, .noTimings] + Option.reading + Option.printing,
    examples: [
      "replay session.ndjson", "replay session.ndjson --from 14:32 --to 14:33",
      "replay session.ndjson --path selectedTo --no-timings",
      "replay - --format json < session.ndjson",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    let range = try invocation.range()
    let log = try invocation.streamLog(arguments.positional[0])
    let actions = arguments.all(action)
    if let objection = actions.lazy.compactMap({ ActionCatalog(of: log.feature).objection(to: $0) })
      .first
    {
      throw UsageError(objection)
    }
    let watcher = try arguments[path].map { try PathWatcher($0, in: log) }
    let listing = try StepListing(
      of: log, in: range, actions: actions, watcher: watcher, for: invocation)
    let summary = try listing.print(includingStartAndDivergences: true)
    if !invocation.wantsJSON { summary.write(with: invocation.pen, of: listing.fold) }
    return ExitStatus(hasFinding: summary.hasFinding)
  }
}

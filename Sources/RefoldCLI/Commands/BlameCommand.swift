enum BlameCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "blame", summary: "List the actions that changed a field or a property.",
    discussion:
      "An index means the element that is there at the end, which is followed by its id as indices shift.",
    arguments: [
      .log,
      .init(
        name: "PATH",
        help:
          "A field, a property, or anything above one: amount, accounts[2].balance, accounts[id: \"7\"], accounts[*].name."
      ),
    ],
    options: [.from, .to, .noTimings] + Option.reading + Option.printing,
    examples: [
      "blame session.ndjson selectedTo.id",
      "blame session.ndjson canSubmit --from 14:30 --to 14:32",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let range = try invocation.range()
    let (logPath, path) = (invocation.arguments.positional[0], invocation.arguments.positional[1])
    // Only an index needs a pass of its own, to learn which element it means.
    let log =
      try StatePath(path).hasIndex
      ? invocation.restartableLog(logPath) : invocation.streamLog(logPath)
    let watcher = try log.watcher(blaming: path, in: range)
    CrashGuard.stopRestarting()
    let listing = try StepListing(of: log, in: range, watcher: watcher, for: invocation)
    let count = try listing.print(includingStartAndDivergences: false).shownCount
    if !invocation.wantsJSON {
      if count > 0 { invocation.pen.line() }
      invocation.pen.write(blameOf: watcher, count: count, outOf: listing.countInRange)
    }
    return ExitStatus(hasFinding: listing.fold.hasCrashed)
  }
}

enum StatsCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "stats", summary: "Show the reducer's time per action, and the most-changed paths.",
    discussion:
      "The times come from a fold that holds no old state, so they include no copy-on-write that a view would cause.",
    arguments: [.log], options: Option.reading + [.format, .color],
    examples: ["stats session.ndjson", "stats session.ndjson --format json"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let statistics = try Statistics(
      of: invocation.restartableLog(invocation.arguments.positional[0]))
    if invocation.wantsJSON {
      invocation.write(statistics.json)
    } else {
      statistics.write(with: invocation.pen)
    }
    return ExitStatus(hasFinding: statistics.failureCount > 0)
  }
}

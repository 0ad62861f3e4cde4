enum StatsCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "stats", summary: "Show the reducer's time per action, and the most-changed paths.",
    discussion:
      "The times come from a fold that holds no old state, so they include no copy-on-write that a view would cause.",
    arguments: [.log], options: Option.reading + [.format, .color],
    examples: ["stats session.ndjson", "stats session.ndjson --format json"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let statistics = try invocation.runner.statistics(of: invocation.log())
    if invocation.wantsJSON {
      invocation.console.json.write(statistics)
    } else {
      statistics.write(with: invocation.pen)
    }
    invocation.conclude(statistics.verdict, resultsShowCaveats: !invocation.wantsJSON)
    return ExitStatus(hasFinding: statistics.verdict.hasFinding)
  }
}

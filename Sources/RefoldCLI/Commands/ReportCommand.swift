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
    let outputPath = invocation.outputPath
    let range = try invocation.range()
    let log = try invocation.restartableLog(invocation.arguments.positional[0])
    try invocation.refuseToOverwrite(log, with: outputPath)
    let page = try ReportPage(of: log, in: range)
    try invocation.write(page.html, to: outputPath, madeFrom: log)
    if outputPath != "-" {
      invocation.pen.line("Wrote \(outputPath) with \(counted(page.actionCount, "action"))")
    }
    return ExitStatus(hasFinding: page.logHasFinding)
  }
}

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
    let text = invocation.arguments.positional[1]
    var path = try StatePath(parsing: text)
    var job = ListingJob(
      range: try invocation.range(), log: try invocation.log(), wantsJSON: invocation.wantsJSON)
    // Only an index needs a pass of its own, to learn which element it means.
    if path.components.contains(where: { $0.index != nil }) {
      path = try invocation.runner.run(
        PinElementsJob(log: job.log, path: text, range: job.range), JobOptions(isQuiet: true))
    }
    job.watched = .init(path: path, text: text)
    job.showsOnlyActions = true
    let listing = try invocation.runner.run(job, JobOptions())
    if invocation.wantsJSON {
      StepWriter(to: invocation.console.output, timings: false).write(caveatsOf: listing.verdict)
    } else {
      if listing.shownCount > 0 { invocation.pen.line() }
      if listing.shownCount == 0, listing.verdict.saysNothing(of: path) {
        invocation.pen.line("the log does not say what changed \(text)")
      } else {
        invocation.pen.write(
          blameOf: text, followed: path, count: listing.shownCount,
          outOf: listing.verdict.countInRange)
      }
    }
    invocation.conclude(listing.verdict, resultsShowCaveats: false)
    return ExitStatus(hasFinding: listing.verdict.halt != nil)
  }
}

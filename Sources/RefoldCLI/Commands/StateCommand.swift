enum StateCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "state", summary: "Show the state at a step.",
    discussion: "With --format json it is a state file, which diff and --initial read.",
    arguments: [
      .init(
        name: "LOG[@N]", help: "The log, and a step or a recorded time. Default: the last step.")
    ],
    options: Option.reading + Option.printing,
    examples: ["state session.ndjson@12", "state session.ndjson --format json > final.json"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let reference = try StateReference(invocation.arguments.positional[0])
    let job = StateJob(
      log: try invocation.log(reference.path), moment: reference.moment,
      wantsJSON: invocation.wantsJSON)
    let verdict = try invocation.runner.run(job, JobOptions())
    invocation.conclude(verdict, resultsShowCaveats: false)
    return ExitStatus(hasFinding: verdict.hasFinding)
  }
}

/// Prints the state at a moment.
struct StateJob: Job {
  let log: LogReference
  let moment: Moment?
  let wantsJSON: Bool

  func run(in context: JobContext) throws -> Verdict {
    let (log, console) = (try Log(log, in: context), context.commandConsole)
    return try log.lendState(at: moment) { state, _ in
      guard wantsJSON else {
        return console.pen.write(state: try state.whole(), propertiesOf: state.snapshot)
      }
      console.output.append(verbatim: try state.file())
      console.output.append("\n")
    }
  }
}

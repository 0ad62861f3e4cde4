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
    let fold = try invocation.streamLog(reference.path).fold(to: reference.moment)
    let snapshot = try fold.snapshot()
    let output = invocation.console.output
    defer { withExtendedLifetime(snapshot) {} }
    if !invocation.wantsJSON {
      invocation.pen.write(
        state: try fold.wholeState(in: snapshot.arena), propertiesOf: snapshot,
        feature: fold.feature)
      return .clean
    }
    if let file = try fold.stateFile() {
      output.append(verbatim: file)
    } else {
      JSONWriter(to: output).write(try fold.wholeState(in: snapshot.arena), using: snapshot.arena)
    }
    output.append("\n")
    return .clean
  }
}

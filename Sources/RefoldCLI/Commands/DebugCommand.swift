enum DebugCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "debug", summary: "Step back and forth through a log, and try what-ifs.",
    discussion: "Commands are read from standard input, typed or piped. 'help' lists them.",
    arguments: [.init(name: "LOG", help: "The action log.")],
    options: [.noTimings] + Option.reading + [.color, .full],
    examples: ["debug session.ndjson", "debug session.ndjson < commands.txt"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let path = invocation.arguments.positional[0]
    guard path != "-" else {
      throw UsageError("standard input is where commands come from; name the log's file")
    }
    return try Prompt(for: Debugger(of: invocation.log(), for: invocation), in: invocation).run()
  }
}

/// A subcommand. Parsing, help, suggestions and completions all read its one definition.
protocol Command {
  static var definition: CommandDefinition { get }
  static func run(_ invocation: Invocation) throws -> ExitStatus
}

struct CommandDefinition {
  struct Argument {
    let name: String
    let help: String
    /// Whether it may be given any number of times, or not at all.
    var isList: Bool = false

    static let log: Argument = Argument(
      name: "LOG", help: "The action log, or - for standard input.")
  }

  let name: String
  let summary: String
  var discussion: String = ""
  let arguments: [Argument]
  let options: [Option]
  /// Command lines without the program's name.
  let examples: [String]
}

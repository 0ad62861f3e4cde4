/// What a command line asks for.
enum Request {
  case help((any Command.Type)?)
  case version
  case completions(Completions.Shell)
  case run(any Command.Type, Arguments)

  static let completionOption: String = "--generate-completion-script"

  init(_ words: [String], commands: [any Command.Type], help: Help) throws {
    func command(named name: String) throws -> any Command.Type {
      if let command = commands.first(where: { $0.definition.name == name }) { return command }
      let isOption = name.hasPrefix("-")
      let names =
        isOption
        ? ["--help", "--version", Self.completionOption] : commands.map { $0.definition.name }
      let nearest = names.correction(for: name)
      let hint =
        nearest
        ?? (isOption
          ? "; options go after the command"
          : SessionFolder.isLog(name) ? "; to see a log, put replay before it" : "")
      throw UsageError(
        "no \(isOption ? "option" : "command") named '\(name)'" + hint,
        usage: help.usageHint(for: nil))
    }
    guard let first = words.first else {
      throw UsageError("a command is missing", usage: "\n" + help.overview)
    }
    let rest = Array(words.dropFirst())
    if ["help", "-h", "--help"].contains(first) {
      self = .help(try rest.first.map(command))
    } else if first == "--version" {
      self = .version
    } else if first == Self.completionOption || first.hasPrefix(Self.completionOption + "=") {
      let name = rest.first ?? String(first.dropFirst(Self.completionOption.count + 1))
      guard let shell = Completions.Shell(rawValue: name) else {
        throw UsageError(
          "\(Self.completionOption) takes bash, zsh or fish", usage: help.usageHint(for: nil))
      }
      self = .completions(shell)
    } else {
      let command = try command(named: first)
      if rest.prefix(while: { $0 != "--" }).contains(where: { $0 == "-h" || $0 == "--help" }) {
        self = .help(command)
        return
      }
      do {
        self = .run(command, try Arguments(rest, for: command.definition))
      } catch {
        throw UsageError(error.description, usage: help.usageHint(for: command))
      }
    }
  }
}

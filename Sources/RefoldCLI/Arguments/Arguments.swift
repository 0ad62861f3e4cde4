/// A command line that cannot be run.
struct UsageError: Error, CustomStringConvertible {
  let description: String
  /// The usage line and where to read more.
  var usage: String?

  init(_ description: String, usage: String? = nil) {
    self.description = description
    self.usage = usage
  }
}

/// What a command line asks for.
@MainActor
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
      let nearest = names.nearest(to: name).map { "; did you mean '\($0)'?" }
      let hint =
        nearest
        ?? (isOption
          ? "; options go after the command"
          : Fixture.isLog(name) ? "; to see a log, put replay before it" : "")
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

/// A command's positional arguments and options, checked against its definition.
struct Arguments {
  private(set) var positional: [String] = []
  private var values: [String: [String]] = [:]

  init(_ words: [String], for definition: CommandDefinition) throws(UsageError) {
    var words = words[...]
    while let word = words.popFirst() {
      if word == "--" {
        positional += words
        break
      }
      if word.hasPrefix("-"), word != "-", !word.hasPrefix("-@") {
        try readOption(word, from: &words, among: definition.options)
      } else {
        positional.append(word)
      }
    }
    let expected = definition.arguments
    if positional.count < expected.count, !expected[positional.count].isList {
      throw UsageError("\(expected[positional.count].name) is missing")
    }
    if positional.count > expected.count, expected.last?.isList != true {
      throw UsageError("unexpected argument '\(positional[expected.count])'")
    }
    if let missing = definition.options.first(where: { $0.isRequired && !has($0) }) {
      throw UsageError("\(missing.spelling) is missing")
    }
  }

  subscript(option: Option) -> String? { values[option.name]?.first }

  func all(_ option: Option) -> [String] { values[option.name] ?? [] }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  private mutating func readOption(
    _ word: String, from words: inout ArraySlice<String>, among options: [Option]
  )
    throws(UsageError)
  {
    let name = String(word.prefix { $0 != "=" })
    let attached = word.count > name.count ? String(word.dropFirst(name.count + 1)) : nil
    guard
      let option = options.first(where: {
        name == $0.spelling || name == $0.letter.map { "-\($0)" }
      })
    else {
      let nearest = options.map(\.spelling).nearest(to: name).map { "; did you mean '\($0)'?" }
      throw UsageError("no option named '\(name)'" + (nearest ?? ""))
    }
    guard let valueName = option.value else {
      guard attached == nil else { throw UsageError("\(name) takes no value") }
      values[option.name] = []
      return
    }
    guard attached != nil || words.first?.hasPrefix("--") == false,
      let value = attached ?? words.popFirst()
    else {
      throw UsageError("\(name) needs a value: \(valueName)")
    }
    guard option.choices.isEmpty || option.choices.contains(value) else {
      throw UsageError("\(name) takes \(option.choices.joined(separator: ", ")), not '\(value)'")
    }
    guard option.isRepeatable || !has(option) else { throw UsageError("\(name) is given twice") }
    values[option.name, default: []].append(value)
  }
}

/// The help screens, made from the commands' definitions.
struct Help {
  private static let width: Int = 88

  let program: String
  let commands: [any Command.Type]

  var overview: String {
    let options = [
      ("--version", "Show the version."),
      (Request.completionOption + " SHELL", "Print completions for bash, zsh or fish."),
      ("-h, --help", "Show help. '\(program) help COMMAND' shows a command's."),
    ]
    return [
      Self.wrapped(
        "OVERVIEW: Replays a recorded action log through a Swift reducer, and shows what each action changed and which one broke a rule."
      ),
      "USAGE: \(usage(of: nil))\n",
      Self.section("OPTIONS", options),
      Self.section("SUBCOMMANDS", commands.map { ($0.definition.name, $0.definition.summary) }),
      examples(commands.prefix(5).compactMap { $0.definition.examples.first }),
      Self.wrapped(
        "EXIT STATUS: 0 nothing found; 1 a violation, difference, divergence, mismatch, crash, exit or hang; 2 the job could not be done."
      ),
    ].joined(separator: "\n")
  }

  func text(for command: any Command.Type) -> String {
    let definition = command.definition
    let options = definition.options.map { option in
      let value = option.choices.isEmpty ? option.value : option.choices.joined(separator: "|")
      return (
        (option.letter.map { "-\($0), " } ?? "") + option.spelling + (value.map { " " + $0 } ?? ""),
        option.help
      )
    }
    return [
      Self.wrapped("OVERVIEW: " + definition.summary),
      Self.wrapped(definition.discussion),
      "USAGE: \(usage(of: command))\n",
      Self.section("ARGUMENTS", definition.arguments.map { ($0.name, $0.help) }),
      Self.section("OPTIONS", options + [("-h, --help", "Show this help.")]),
      examples(definition.examples),
    ].filter { !$0.isEmpty }.joined(separator: "\n")
  }

  func usageHint(for command: (any Command.Type)?) -> String {
    let name = command.map { " " + $0.definition.name } ?? ""
    return "Usage: \(usage(of: command))\n  See '\(program)\(name) --help' for more.\n"
  }

  /// Rows of a term and its explanation.
  static func section(_ title: String, _ rows: [(String, String)]) -> String {
    guard !rows.isEmpty else { return "" }
    let column = 26
    let lines = rows.map { term, explanation in
      let text = wrapped(explanation, indent: column)
      return term.count + 4 > column
        ? "  \(term)\n\(text)" : "  " + term + text.dropFirst(term.count + 2)
    }
    return "\(title):\n" + lines.joined()
  }

  private func usage(of command: (any Command.Type)?) -> String {
    guard let definition = command?.definition else { return "\(program) COMMAND [options]" }
    let arguments = definition.arguments.map { $0.isList ? "[\($0.name)…]" : $0.name }
    let required = definition.options.filter(\.isRequired).map { option in
      (option.letter.map { "-\($0)" } ?? option.spelling) + " " + (option.value ?? "")
    }
    return ([program, definition.name] + arguments + required + ["[options]"]).joined(
      separator: " ")
  }

  private func examples(_ lines: [String]) -> String {
    "EXAMPLES:\n" + lines.map { "  \(program) \($0)\n" }.joined()
  }

  private static func wrapped(_ text: String, indent: Int = 0) -> String {
    var lines: [String] = []
    for word in text.split(separator: " ") {
      if let last = lines.last, indent + last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines.map { String(repeating: " ", count: indent) + $0 + "\n" }.joined()
  }
}

/// The debugger's vocabulary, after gdb's and rr's.
enum DebuggerCommand: String, CaseIterable {
  case next, back, goto, `continue`
  case reverseContinue = "reverse-continue"
  case `break`, watch, delete, print, state, diff, blame, list, skip, send, undo, save, help, quit

  /// Its argument, in brackets if optional; its short forms; and what it does.
  var details: (argument: String, short: [String], help: String) {
    switch self {
    case .next: ("[N]", ["n", "s", "step"], "Go forward one step, or N.")
    case .back: ("[N]", ["rn", "rs", "reverse-next"], "Go back one step, or N.")
    case .goto: ("STEP|TIME", ["g"], "Go to a step, a recorded time such as 14:32, or 'end'.")
    case .continue: ("", ["c"], "Go forward to a violation, a breakpoint or a watched change.")
    case .reverseContinue: ("", ["rc"], "The same, backwards.")
    case .break:
      (
        "[ACTION|EXPR]", ["b"],
        "Stop at an action, or where an expression turns true. Alone, list the stops."
      )
    case .watch: ("PATH", ["w"], "Stop where a path changes.")
    case .delete: ("[N]", ["d"], "Remove a breakpoint or a watch, or all of them.")
    case .print: ("EXPR", ["p"], "Show a field, a property or any expression.")
    case .state: ("", ["st"], "Show the whole state.")
    case .diff: ("A [B]", [], "Compare the states at two steps. B is the current one by default.")
    case .blame: ("PATH", [], "List the actions up to here that changed a path.")
    case .list: ("[STEP]", ["l"], "Show the actions around here.")
    case .skip: ("[STEP]", [], "What if an action had not been sent? Later steps move up by one.")
    case .send:
      ("ACTION", [], "What if this had been sent here? A name and any JSON payload, or a record.")
    case .undo: ("", ["u"], "Take back the latest skip or send.")
    case .save: ("FILE", [], "Write the log with its edits to a new file.")
    case .help: ("", ["h", "?"], "Show this list. Enter repeats the latest move.")
    case .quit: ("", ["q", "exit"], "Leave.")
    }
  }

  var repeatsOnEnter: Bool { [.next, .back, .continue, .reverseContinue].contains(self) }

  /// By its name, a short form, or the start of its name.
  init(named word: String) throws {
    let allCases = Self.allCases
    let exact = allCases.filter { $0.rawValue == word || $0.details.short.contains(word) }
    let matches = exact.isEmpty ? allCases.filter { $0.rawValue.hasPrefix(word) } : exact
    guard matches.count == 1, let command = matches.first else {
      let choices = matches.map(\.rawValue).joined(separator: " or ")
      let hint =
        allCases.map(\.rawValue).nearest(to: word).map { "did you mean '\($0)'?" }
        ?? "'help' lists them"
      throw UsageError(
        matches.isEmpty ? "no command named '\(word)'; \(hint)" : "'\(word)' could be \(choices)")
    }
    self = command
  }

  static func parse(_ line: String) throws -> (command: DebuggerCommand, argument: String) {
    let (word, argument) = line.firstWordAndRest
    let command = try DebuggerCommand(named: word)
    let expected = command.details.argument
    if expected.isEmpty, !argument.isEmpty, command != .help {
      throw UsageError("\(command.rawValue) takes nothing after it")
    }
    if argument.isEmpty, !expected.isEmpty, !expected.hasPrefix("[") {
      throw UsageError("write: \(command.rawValue) \(expected)")
    }
    return (command, argument)
  }
}

extension String {
  var firstWordAndRest: (word: String, rest: String) {
    let word = prefix { !$0.isWhitespace }
    return (String(word), dropFirst(word.count).trimmed)
  }
}

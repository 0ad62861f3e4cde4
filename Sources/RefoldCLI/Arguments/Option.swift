struct Option: Equatable {
  let name: String
  /// What help calls its value; `nil` for a flag.
  var value: String?
  let help: String
  var letter: Character?
  var choices: [String] = []
  var isRepeatable: Bool = false
  var isRequired: Bool = false

  var spelling: String { "--" + name }
}

/// The options that several commands share.
extension Option {
  static let feature: Option = Option(
    name: "feature", value: "NAME",
    help: "The reducer to use. Default: the one in the log's header, or the first.")
  static let initial: Option = Option(
    name: "initial", value: "FILE", help: "Start from the state in this JSON file.")
  static let dates: Option = Option(
    name: "dates", value: "SINCE",
    help: "What a number means where the log has a date: seconds since 2001, or Unix time.",
    choices: DateNumbers.allCases.map(\.rawValue))
  static let skipBad: Option = Option(name: "skip-bad", help: "Warn of a bad record and go on.")
  static let recorded: Option = Option(
    name: "recorded",
    help: "Show what the app recorded, and run no reducer. Default where there is none.")
  static let format: Option = Option(
    name: "format", value: "FORMAT", help: "Default: text.", choices: ["text", "json"])
  static let color: Option = Option(
    name: "color", value: "WHEN",
    help: "Default: auto, which is on a terminal unless NO_COLOR is set.",
    choices: ["auto", "always", "never"])
  static let full: Option = Option(name: "full", help: "Show long values and lists whole.")
  static let noTimings: Option = Option(
    name: "no-timings", help: "Leave out the reducer's timings.")
  static let from: Option = Option(
    name: "from", value: "STEP|TIME", help: "The first step, or a recorded time such as 14:32.")
  static let to: Option = Option(
    name: "to", value: "STEP|TIME", help: "The last step, or a recorded time.")
  static let invariant: Option = Option(
    name: "invariant", value: "NAME|EXPR",
    help: "One declared invariant, or an expression that must always hold. Default: all declared.")
  static let sought: Option = Option(
    name: "where", value: "EXPR", help: "Look for the first step at which this expression is true.")
  static let output: Option = Option(
    name: "output", value: "FILE", help: "The file to write, or - for standard output.",
    letter: "o", isRequired: true)
  static let breaks: Option = Option(
    name: "breaks", value: "EXPR",
    help: "Find the first action that turns this expression from true to false.")
  static let timeout: Option = Option(
    name: "timeout", value: "SECONDS",
    help: "How long one action may take before it counts as a hang. Default: 10; 0 for no limit.")
  static let noWorker: Option = Option(
    name: "no-worker",
    help: "Run the reducer in this process, where breakpoints are hit. Default under a debugger.")

  static let running: [Option] = [.timeout, .noWorker]
  static let rerunning: [Option] = [.feature, .initial, .dates, .skipBad] + running
  static let reading: [Option] = [.recorded] + rerunning
  static let printing: [Option] = [.format, .color, .full]
}

enum ExploreCommand: Command {
  private static let folder: Option = Option(
    name: "output", value: "DIR", help: "Write each failure's log to this folder.", letter: "o")
  private static let seconds: Option = Option(
    name: "seconds", value: "N", help: "How long to search. Default: 10.")
  private static let steps: Option = Option(
    name: "steps", value: "N", help: "How many actions to send, in place of a time.")
  private static let seed: Option = Option(
    name: "seed", value: "N", help: "Varies the random walks. Default: 1.")
  private static let memory: Option = Option(
    name: "memory", value: "MIB", help: "How much memory to use. Default: 1024.")
  private static let invariant: Option = Option(
    name: "invariant", value: "NAME|EXPR",
    help: "An expression that must hold too, or the one declared rule to report.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "explore", summary: "Search for sequences of actions that crash or break a rule.",
    discussion:
      "Any logs supply realistic actions, and more states to start from. With --steps and --seed a search repeats exactly.",
    arguments: [.init(name: "LOG", help: "Logs of the feature, if there are any.", isList: true)],
    options: [folder, seconds, steps, seed, memory, invariant] + Option.rerunning + Option.printing,
    examples: [
      "explore session.ndjson -o findings", "explore --feature counter --steps 100000 --seed 7",
      "explore session.ndjson --invariant 'error == nil'",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    invocation.fixHashing()
    invocation.console.settings.style.showsTimings = false
    let paths = invocation.arguments.positional
    let logs = try paths.isEmpty ? [invocation.emptyLog()] : paths.map(invocation.unopenedLog)
    var folder = try invocation.arguments[Self.folder].map {
      try FindingFolder($0, for: invocation)
    }
    let session = try ExploreSession(
      from: logs, settings: settings(from: invocation.arguments), with: invocation.runner)
    var exploration = try session.run(style: invocation.pen.style)
    for (index, failure) in exploration.failures.enumerated() {
      exploration.failures[index].path = try folder?.write(failure.log, showing: failure.finding)
    }
    if invocation.wantsJSON {
      invocation.console.json.write(exploration)
    } else {
      exploration.write(with: invocation.pen)
    }
    return ExitStatus(hasFinding: !exploration.failures.isEmpty)
  }

  private static func settings(from arguments: Arguments) throws -> ExploreSettings {
    func number<Number: LosslessStringConvertible & Comparable>(
      _ option: Option, in range: ClosedRange<Number>
    ) throws -> Number? {
      guard let text = arguments[option] else { return nil }
      guard let number = Number(text), range.contains(number) else {
        throw UsageError(
          "\(option.spelling) takes a number from \(range.lowerBound) to \(range.upperBound), not '\(text)'"
        )
      }
      return number
    }
    var settings = ExploreSettings(
      seconds: try number(seconds, in: 0.01...1e6), steps: try number(steps, in: 1...1 << 50))
    settings.seed = try number(seed, in: 0...UInt64.max) ?? settings.seed
    settings.memoryBytes =
      try number(memory, in: 64...1 << 20).map { $0 << 20 } ?? settings.memoryBytes
    settings.invariant = arguments[invariant]
    return settings
  }
}

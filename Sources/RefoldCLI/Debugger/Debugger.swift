/// Carries out the debugger's commands on a timeline.
@MainActor
final class Debugger {
  private static let mostBlamed: Int = 20

  private(set) var isFinished: Bool = false
  private let timeline: Timeline
  private let invocation: Invocation
  private let pen: Pen
  private var stops: Stops = Stops()
  private var hasUnsavedEdits: Bool = false
  private var savedPaths: Set<String> = []

  init(_ timeline: Timeline, for invocation: Invocation) {
    self.timeline = timeline
    self.invocation = invocation
    self.pen = invocation.pen
  }

  func greet() {
    let count = counted(timeline.script.entries.count, "action")
    pen.line(
      "\(timeline.log.name): \(count) of \(timeline.log.feature.name). 'help' lists the commands.")
    if let crash = timeline.crash {
      pen.line("The reducer crashes at step \(crash.step).", in: .red)
    }
    pen.write(timeline.step)
  }

  func perform(_ command: DebuggerCommand, _ argument: String) throws {
    switch command {
    case .next: try move(to: min(timeline.lastStep, timeline.position + count(argument)))
    case .back: try move(to: max(0, timeline.position - count(argument)))
    case .goto: try move(to: stepNumber(argument))
    case .continue, .reverseContinue: try run(isForward: command == .continue)
    case .break where argument.isEmpty:
      for title in stops.titles.isEmpty ? ["There are no breakpoints or watches."] : stops.titles {
        pen.line(title)
      }
    case .break: pen.line(try stops.addBreakpoint(argument, in: timeline))
    case .watch: pen.line(stops.addWatch(try watcher(for: argument)))
    case .delete: try stops.delete(argument.isEmpty ? nil : count(argument))
    case .print: try print(argument)
    case .state:
      let snapshot = try timeline.snapshot()
      pen.write(
        state: try timeline.wholeState(in: snapshot.arena), propertiesOf: snapshot,
        feature: timeline.log.feature)
    case .diff: try diff(argument)
    case .blame: try blame(argument)
    case .list: try list(around: argument.isEmpty ? timeline.position : stepNumber(argument))
    case .skip:
      let number = argument.isEmpty ? timeline.position : try stepNumber(argument)
      try timeline.skip(number)
      try finishEdit("Skipped step \(number); the steps after it have moved up.")
    case .send:
      // A bare name is a case without a payload.
      try timeline.send(argument.allSatisfy(\.isLetter) ? "\"\(argument)\"" : argument)
      try finishEdit(nil)
    case .undo:
      guard try timeline.undo() else { throw UsageError("there is no skip or send to undo") }
      try finishEdit("Undone.")
    case .save: try save(to: argument)
    case .help: writeHelp()
    case .quit:
      isFinished = !hasUnsavedEdits || !invocation.environment.input.isTerminal
      if !isFinished {
        pen.line(
          "The edits are not saved: 'save FILE' keeps them, and 'quit' again leaves.", in: .yellow)
      }
      hasUnsavedEdits = false
    }
  }

  private func count(_ argument: String) throws -> Int {
    guard let count = argument.isEmpty ? 1 : Int32(argument), count > 0 else {
      throw UsageError("expected a number above 0, not '\(argument)'")
    }
    return Int(count)
  }

  private func stepNumber(_ argument: String) throws -> Int {
    argument == "end" ? timeline.lastStep : try timeline.stepNumber(at: Moment(argument))
  }

  private func move(to number: Int) throws {
    let isIntoCrash =
      number >= timeline.crash?.step ?? .max && number <= timeline.script.entries.count
    try timeline.move(to: isIntoCrash ? timeline.lastStep : number)
    try showPosition()
  }

  private func showPosition() throws {
    pen.write(timeline.step)
    if isDivergent(timeline.position) { pen.write(Violation(name: Violation.divergence)) }
    guard timeline.position == timeline.lastStep else { return }
    guard let crash = timeline.crash else {
      return pen.line("This is the end of the log.", in: .faint)
    }
    pen.line("Stopped before a crash; 'skip \(crash.step)' goes on without this action:", in: .red)
    try timeline.visit(crash.step...crash.step) { pen.write($0) }
  }

  private func isDivergent(_ number: Int) -> Bool { timeline.divergences.contains(number) }

  private func run(isForward: Bool) throws {
    let start = timeline.position
    func shouldStop(at step: Step) throws -> Bool {
      try Interruption.check()
      if step.number & 0xFFF == 0 {
        invocation.console.showProgress("at step \(grouped(step.number))")
      }
      return try step.hasViolations || isDivergent(step.number) || stops.met(by: step) != nil
    }
    do {
      _ =
        isForward
        ? try timeline.advance(until: shouldStop) : try timeline.retreat(until: shouldStop)
    } catch is Interruption {
      pen.line("Interrupted.", in: .yellow)
    }
    if timeline.position != start, let title = try stops.met(by: timeline.step) {
      pen.line(title, in: .yellow)
    }
    try showPosition()
  }

  /// An index means the element that is there now.
  private func watcher(for path: String) throws -> PathWatcher {
    let watcher = try PathWatcher(path, in: timeline.log)
    watcher.pinElements(in: try timeline.snapshot())
    return watcher
  }

  private func print(_ source: String) throws {
    let step = timeline.step
    let result = try Expression(source, in: timeline.log).value(at: step)
    if case .value(let value) = result {
      return pen.writeOutline(of: value, using: step.diff.arena)
    }
    pen.write(result, using: step.diff.arena)
    pen.line()
  }

  private func diff(_ argument: String) throws {
    let numbers = try argument.split(separator: " ").map { try stepNumber(String($0)) }
    guard numbers.count <= 2 else { throw UsageError("write: diff A [B]") }
    let snapshots = try (numbers + [timeline.position]).prefix(2).map(timeline.snapshot(at:))
    pen.writeList(of: StateDiff(from: snapshots[0], to: snapshots[1], of: timeline.log.feature))
  }

  private func blame(_ path: String) throws {
    let watcher = try watcher(for: path)
    var numbers: [Int] = []
    try timeline.visit(0...timeline.position) { step in
      try Interruption.check()
      if !watcher.changes(in: step).isEmpty { numbers.append(step.number) }
    }
    if watcher.isUnconfirmed { throw RefoldError(.pathNeverPresent(path)) }
    let shown = numbers.suffix(pen.style.isFull ? .max : Self.mostBlamed)
    if shown.count < numbers.count {
      pen.line("… \(grouped(numbers.count - shown.count)) earlier", in: .faint)
    }
    if let first = shown.first, let last = shown.last {
      try timeline.visit(first...last) { step in
        let changes = watcher.changes(in: step)
        if !changes.isEmpty { pen.write(step, changes: changes, using: watcher.arena) }
      }
    }
    pen.write(blameOf: watcher, count: numbers.count, outOf: timeline.position)
  }

  private func list(around number: Int) throws {
    let last = timeline.crash?.step ?? timeline.lastStep
    guard number <= last else { throw RefoldError(.noSuchStep(number, last: last)) }
    try timeline.visit(max(0, number - 5)...min(last, number + 5)) { step in
      pen.write(step.number == timeline.position ? "→" : " ", in: .green)
      pen.write(step.violations.isEmpty ? "  " : "✗ ", in: .red)
      pen.writeHeading(of: step)
    }
  }

  private func finishEdit(_ message: String?) throws {
    hasUnsavedEdits = timeline.isEdited
    if let message { pen.line(message) }
    try showPosition()
  }

  private func save(to path: String) throws {
    try invocation.refuseToOverwrite(timeline.log, with: path)
    guard savedPaths.contains(path) || !File.exists(path) else {
      throw UsageError("\(path) exists already; choose another name")
    }
    try invocation.write(timeline.script.logBytes(), to: path, madeFrom: timeline.log)
    savedPaths.insert(path)
    hasUnsavedEdits = false
    pen.line("Wrote \(path) with \(counted(timeline.script.entries.count, "action"))")
  }

  private func writeHelp() {
    let rows = DebuggerCommand.allCases.map { command in
      let (argument, short, help) = command.details
      return (
        (short.first.map { $0 + ", " } ?? "") + "\(command.rawValue) \(argument)".trimmed, help
      )
    }
    pen.output.append(verbatim: Help.section("COMMANDS", rows))
  }
}

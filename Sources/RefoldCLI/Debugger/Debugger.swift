/// Carries out the debugger's commands. It runs none of the user's code itself, so a command that
/// fails or is interrupted leaves everything as it was.
final class Debugger {
  private struct Edit {
    let scriptBefore: Script
    /// The step that was dropped or added.
    let step: Int
  }

  private(set) var isFinished: Bool = false
  private let invocation: Invocation
  let log: Log
  private let pen: Pen
  private(set) var session: DebugSession
  private var edits: [Edit] = []
  private var stops: [Stop] = []
  private var stopCount: Int = 0
  private var sentCount: Int = 0
  private var hasUnsavedEdits: Bool = false
  private var savedPaths: Set<String> = []

  init(of log: LogReference, for invocation: Invocation) throws {
    let runner = invocation.runner
    let script = try runner.script(of: log, isQuiet: true)
    let survey = try runner.run(SurveyJob(log: log, script: script, isEdited: false), JobOptions())
    try runner.confirmNoCarryOver(in: log)
    self.session = DebugSession(log: log, script: script, survey: survey)
    self.log = try Log(log, in: invocation.context)
    self.invocation = invocation
    self.pen = invocation.pen
  }

  func greet() throws {
    pen.line(
      "\(log.name): \(counted(session.script.count, "action")) of \(log.featureName). 'help' lists the commands."
    )
    pen.write(session.survey.verdict.caveats)
    if let halt = session.survey.verdict.halt {
      pen.line("At step \(halt.step), \(halt.event).", in: .red)
    }
    try look(at: .position)
  }

  func perform(_ command: DebuggerCommand, _ argument: String) throws {
    switch command {
    case .next: try move(to: min(session.lastStep, session.position + count(argument)))
    case .back: try move(to: max(0, session.position - count(argument)))
    case .goto: try move(to: stepNumber(argument))
    case .continue, .reverseContinue:
      let found = try run(SeekJob(session: session, stops: stops, isForward: command == .continue))
      if let title = found.title { pen.line(title, in: .yellow) }
      try move(to: found.step)
    case .break where argument.isEmpty:
      for title in stops.isEmpty ? ["There are no breakpoints or watches."] : stops.map(\.title) {
        pen.line(title)
      }
    case .break: addStop(argument, try run(BreakpointJob(log: session.log, text: argument)))
    case .watch: addStop(argument, .change(try run(PinJob(session: session, text: argument))))
    case .delete: try deleteStop(argument.isEmpty ? nil : count(argument))
    case .print: try look(at: .expression(argument))
    case .state: try look(at: .state)
    case .diff: try diff(argument)
    case .blame: try look(at: .blame(run(PinJob(session: session, text: argument)), text: argument))
    case .list:
      try look(at: .list(around: argument.isEmpty ? session.position : stepNumber(argument)))
    case .skip: try skip(argument.isEmpty ? session.position : stepNumber(argument))
    case .send: try send(argument)
    case .undo: try undo()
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
    argument == "end"
      ? session.lastStep : try session.script.stepNumber(at: Moment(argument), in: log)
  }

  func run<Work: Job>(_ job: Work) throws -> Work.Output {
    try invocation.runner.run(job, session.jobOptions)
  }

  private func look(at subject: LookJob.Subject) throws {
    pen.write(spelled: try run(LookJob(session: session, subject: subject)))
  }

  private func move(to number: Int) throws {
    var moved = session
    // A move into a halt stops just before it.
    moved.position = number <= session.script.count ? min(number, session.lastStep) : number
    try session.require(step: moved.position)
    pen.write(spelled: try run(LookJob(session: moved, subject: .position)))
    session = moved
  }

  private func addStop(_ text: String, _ condition: Stop.Condition) {
    stopCount += 1
    let stop = Stop(number: stopCount, text: text, condition: condition)
    stops.append(stop)
    pen.line(stop.title)
  }

  /// Removes one stop by its number, or all of them.
  private func deleteStop(_ number: Int?) throws {
    guard number == nil || stops.contains(where: { $0.number == number }) else {
      throw UsageError("there is no breakpoint or watch \(number ?? 0); 'break' lists them")
    }
    stops.removeAll { number == nil || $0.number == number }
  }

  private func diff(_ argument: String) throws {
    let numbers =
      try argument.split(separator: " ").map { try stepNumber(String($0)) } + [session.position]
    guard numbers.count <= 3 else { throw UsageError("write: diff A [B]") }
    for number in numbers { try session.require(step: number) }
    try look(at: .diff(from: numbers[0], to: numbers[1]))
  }

  private func skip(_ number: Int) throws {
    guard number >= 1, number <= session.script.count else {
      throw RefoldError(.noSuchStep(number, last: session.script.count))
    }
    try adopt(
      session.script.removing(step: number),
      at: session.position - (number <= session.position ? 1 : 0),
      edits: edits + [Edit(scriptBefore: session.script, step: number)],
      saying: "Skipped step \(number); the steps after it have moved up.")
  }

  /// `updateAmount 5` is short for a record. An app's own decoder may want one of two shapes.
  private static func records(typedAs text: String) -> [String] {
    guard text.first?.isLetter == true else { return [text] }
    let (word, payload) = text.firstWordAndRest
    let name = JSONValue.string(word).description
    return payload.isEmpty
      ? [#"{"type":\#(name)}"#, name]
      : [#"{"type":\#(name),"payload":\#(payload)}"#, "{\(name):\(payload)}"]
  }

  private func send(_ text: String) throws {
    sentCount += 1
    let (position, records) = (session.position, Self.records(typedAs: text))
    func sending(_ record: String) throws -> Script {
      try invocation.runner.sending(
        record, afterStep: position, of: session.script, in: session.log, serial: sentCount)
    }
    let script: Script
    do {
      script = try sending(records[0])
    } catch let problem as LogProblem {
      guard let other = try? records.dropFirst().first.map(sending) else { throw problem }
      script = other
    }
    try adopt(
      script, at: position + 1,
      edits: edits + [Edit(scriptBefore: session.script, step: position + 1)], saying: nil)
  }

  private func undo() throws {
    guard let edit = edits.last else { throw UsageError("there is no skip or send to undo") }
    let (script, position) = (edit.scriptBefore, session.position)
    let wasSkip = script.count > session.script.count
    let shift = wasSkip ? (edit.step <= position + 1 ? 1 : 0) : (edit.step <= position ? -1 : 0)
    try adopt(script, at: position + shift, edits: edits.dropLast(), saying: "Undone.")
  }

  /// Nothing changes until the new script has been folded and shown.
  private func adopt(_ script: Script, at position: Int, edits: [Edit], saying message: String?)
    throws
  {
    let job = SurveyJob(log: session.log, script: script, isEdited: !edits.isEmpty)
    var next = DebugSession(
      log: session.log, script: script,
      survey: try invocation.runner.run(job, JobOptions(isQuiet: true)))
    next.position = min(position, next.lastStep)
    let shown = try invocation.runner.run(
      LookJob(session: next, subject: .position), next.jobOptions)
    session = next
    self.edits = edits
    hasUnsavedEdits = !edits.isEmpty
    if let message { pen.line(message) }
    pen.write(spelled: shown)
  }

  private func save(to path: String) throws {
    // Any start will do for a file that this session wrote.
    let output = try OutputFile(
      path, replacing: savedPaths.contains(path) ? [""] : [], for: invocation)
    try output.write(session.script.asLog(madeFrom: log, isShrunk: false))
    savedPaths.insert(path)
    hasUnsavedEdits = false
    pen.line("Wrote \(path) with \(counted(session.script.count, "action"))")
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

/// Spells something for the debugger to show.
struct LookJob: Job {
  enum Subject: Codable {
    /// The current step, and what comes next if it is the last.
    case position
    case expression(String)
    case state
    case diff(from: Int, to: Int)
    case blame(StatePath, text: String)
    case list(around: Int)
  }

  private static let mostBlamed: Int = 20
  private static let listReach: Int = 5

  let session: DebugSession
  let subject: Subject

  private var here: ClosedRange<Int> { session.position...session.position }

  func run(in context: JobContext) throws -> String {
    let timeline = try session.timeline(in: context)
    return try Pen.string(in: context.commandConsole.settings.style) { pen in
      switch subject {
      case .position: try writePosition(in: timeline, with: pen)
      case .expression(let source):
        try write(Expression(source, in: timeline.log), in: timeline, with: pen)
      case .state: try writeState(in: timeline, with: pen)
      case .diff(let old, let new): try writeDiff(from: old, to: new, in: timeline, with: pen)
      case .blame(let path, let text):
        try writeBlame(of: path, typedAs: text, in: timeline, with: pen)
      case .list(let center): try writeList(around: center, in: timeline, with: pen)
      }
    }
  }

  private func writePosition(in timeline: Timeline, with pen: Pen) throws {
    let isAtEnd = session.position == session.lastStep
    let halt = isAtEnd ? session.survey.verdict.halt : nil
    try timeline.forEachStep(in: session.position...(halt?.step ?? session.position)) { step in
      if let halt, step.number > session.position {
        let event = halt.kind == .exit ? "an exit" : "a \(halt.kind)"
        let remedy =
          timeline.log.isRecorded ? "" : "; 'skip \(halt.step)' goes on without this action"
        pen.line("Stopped before \(event)\(remedy):", in: .red)
      }
      pen.write(step)
      if session.survey.divergences.contains(step.number) { pen.write(Failure.divergence) }
    }
    if isAtEnd, halt == nil { pen.line("This is the end of the log.", in: .faint) }
  }

  private func write(_ expression: Expression, in timeline: Timeline, with pen: Pen) throws {
    try timeline.forEachStep(in: here) { step in
      pen.writeOutline(
        of: try expression.value(at: step).shown(in: step.diff.arena), using: step.diff.arena)
    }
  }

  private func writeState(in timeline: Timeline, with pen: Pen) throws {
    guard let state = try timeline.state(atStep: session.position) else { return }
    pen.write(state: try state.whole(), propertiesOf: state.snapshot)
  }

  private func writeDiff(from old: Int, to new: Int, in timeline: Timeline, with pen: Pen) throws {
    var states: [Int: Snapshot] = [:]
    for number in [old, new].sorted() {
      try timeline.forEachStep(in: number...number) { states[number] = $0.diff.after }
    }
    if let old = states[old], let new = states[new] {
      pen.writeList(of: StateDiff(from: old, to: new))
    }
  }

  private func writeBlame(
    of path: StatePath, typedAs text: String, in timeline: Timeline, with pen: Pen
  ) throws {
    let watcher = try PathWatcher(path, typedAs: text, in: timeline.log)
    var (shown, count) = (ArraySlice<String>(), 0)
    try timeline.forEachStep(in: 0...session.position) { step in
      let changes = watcher.changes(in: step)
      if changes.isEmpty { return }
      count += 1
      shown.append(
        Pen.string(in: pen.style) { $0.write(step, changes: changes, using: watcher.arena) })
      if shown.count > Self.mostBlamed, !pen.style.isFull { shown.removeFirst() }
    }
    try watcher.confirmSpelling()
    if shown.count < count { pen.line("… \(grouped(count - shown.count)) earlier", in: .faint) }
    pen.write(spelled: shown.joined())
    pen.write(blameOf: text, followed: path, count: count, outOf: session.position)
  }

  private func writeList(around center: Int, in timeline: Timeline, with pen: Pen) throws {
    let last = session.survey.verdict.halt?.step ?? session.lastStep
    guard center <= last else { throw RefoldError(.noSuchStep(center, last: last)) }
    try timeline.forEachStep(
      in: max(0, center - Self.listReach)...min(last, center + Self.listReach)
    ) { step in
      pen.write(step.number == session.position ? "→" : " ", in: .green)
      pen.write(step.failures.isEmpty ? "  " : "✗ ", in: .red)
      pen.writeHeading(of: step)
    }
  }
}

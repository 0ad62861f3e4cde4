extension Verdict {
  /// The last lines of a replay.
  package func writeSummary(shownCount: Int, with pen: Pen) {
    var parts = [counted(stepCount, "action")]
    if shownCount < stepCount { parts[0] += " (\(grouped(shownCount)) shown)" }
    if isRecorded { parts[0] += " as the app recorded" }
    if pen.style.showsTimings, !isRecorded || reducerNanoseconds > 0 {
      parts.append(duration(reducerNanoseconds) + " in the reducer")
    }
    if divergenceCount > 0 { parts.append(counted(divergenceCount, "divergence")) }
    if let halt { parts.append("\(halt.kind) at step \(halt.step)") }
    let first = firstViolation.map { " (first: \($0.failure.name) at step \($0.step))" }
    if !isUnchecked {
      parts.append(first.map { counted(violationCount, "violation") + $0 } ?? "no violations")
    }
    pen.line()
    pen.write(caveats)
    pen.line(
      parts.joined(separator: ", "), in: hasFinding ? .red : caveats.isEmpty ? .green : .yellow)
  }

  /// For a command whose results are about something else: what a reader of them should know.
  package func warnOfCaveats(with pen: Pen) {
    for caveat in caveats where !caveat.isWarnedOfWhileReading {
      pen.write(LogProblem(.unreadable(caveat.description), file: fileName), as: .warning)
    }
  }

  /// Names the halt, if there was one, in the form that editors open.
  package func writeHalt(with pen: Pen) {
    guard let halt else { return }
    pen.write(halt.problem(action: halted?.action), as: .error)
    if halt.trap?.cause == .silentCheck {
      pen.line("note: a release build does not say which or where; a debug build does")
    }
  }
}

extension Pen {
  package func write(_ caveats: [Caveat], indent: String = "") {
    for caveat in caveats { line("\(indent)! \(caveat)", in: .yellow) }
  }
}

extension Caveat: CustomStringConvertible {
  package var description: String {
    switch self {
    case .skipped(let counts):
      return "decode skipped " + Self.tally(counts, of: "record")
    case .startUp(let counts):
      return "skipped " + Self.tally(counts, of: "start-up action")
    case .switchedOff(let count):
      return
        "the replay leaves out \(counted(count, "action")) that Redux DevTools had switched off"
    case .badRecords(let count):
      return counted(count, "bad record") + " passed over"
    case .divergence(let step, let line):
      return
        "the replay has diverged from the app by step \(step), as the checkpoint on line \(line) shows"
    case .stopped(let line):
      return "the recorder stopped at line \(line), and the app went on"
    case .cutOff(let line):
      return "the log is cut off at line \(line)"
    case .redacted:
      return "the log was redacted, so it may not replay as the app ran"
    case .masked(let paths):
      return "secrets were masked, so their text is not the app's, at " + listed(paths)
        + "; the recorder's secretNames decides which"
    case .gap(let line, let count):
      return
        "the log lacks \(counted(count, "action")) before line \(line), where a step named (gap) goes on from the app's state"
    case .monitorsOff(let names):
      return "where the session's earlier actions are missing, monitors are not checked: "
        + listed(names)
    case .laterPart(let count):
      return "the log begins in the middle of its session"
        + (count.map { ", after \(counted($0, "action"))" } ?? "")
    case .unrecorded(let parts):
      return
        "the app's states say nothing of \(listed(parts.map(\.shownPath))), as it is \(parts[0].explanation)"
    case .startNotRebuilt:
      return
        "a part of the app's first state could not be rebuilt, so the replay starts from another"
    case .unknownChanges(let count, let step):
      return "the log does not say what "
        + (count == 1 ? "step \(step)" : "\(counted(count, "step")), from step \(step) on,")
        + " changed; the recorder's reduce(_:_:with:) writes that for every action"
    case .overlaps(let lines):
      return
        "calls of the recorder overlapped, so changes may be laid to the wrong action, on line "
        + listed(lines)
    case .unfinishedAction(let line):
      return
        "the app never finished the action on line \(line), as when it crashes there; --recorded shows that"
    case .notRebuilt(let cause):
      return "the feature's rules and properties were not given all that the app recorded: " + cause
    case .standIns(let types):
      return "errors that could not be rebuilt were replayed as stand-ins: " + listed(types)
    case .unsteadyInitialState(let paths):
      return "the initial state differs from one evaluation to the next, at " + listed(paths)
    case .blindSpots(let paths):
      return "\(paths.count == 1 ? "a blind spot" : "blind spots"), where a change may go unseen: "
        + paths.map(\.brief).joined(separator: ", ") + "; .ignoring acknowledges one"
    }
  }

  private static func tally(_ counts: [String: Int], of noun: String) -> String {
    let commonestFirst = counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
    return counted(counts.values.reduce(0, +), noun) + ": "
      + listed(commonestFirst.map { "\($0.key) (\(grouped($0.value)))" })
  }

  /// Whether the log's reader has a warning of its own for it.
  package var isWarnedOfWhileReading: Bool {
    switch self {
    case .badRecords, .stopped, .cutOff, .redacted, .standIns, .startNotRebuilt: true
    case .skipped, .divergence, .unsteadyInitialState, .blindSpots, .masked, .gap, .monitorsOff,
      .laterPart, .unrecorded, .startUp, .switchedOff, .unknownChanges, .overlaps,
      .unfinishedAction, .notRebuilt:
      false
    }
  }
}

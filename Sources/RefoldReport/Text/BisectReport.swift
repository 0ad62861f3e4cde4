/// The outcome of a bisection, for a person.
package struct BisectReport {
  private let pen: Pen
  private let bisection: Bisection
  /// How to run this command again, for suggestions; `nil` where there is no command line.
  private let command: String?

  package init(of bisection: Bisection, with pen: Pen, command: String?) {
    self.pen = pen
    self.bisection = bisection
    self.command = command
  }

  /// Which action, why, which earlier action caused it, and the state that it met.
  package func write(_ finding: Finding) {
    let step = finding.step
    pen.line("✗ " + headline(of: finding), in: .red)
    if let reason = finding.violation.reason {
      pen.line((step.isCrash ? "  " : "  because ") + reason)
    }
    for term in finding.terms {
      pen.write("  where \(term.path) is ")
      pen.write(term.value, using: step.diff.arena)
      pen.line()
    }
    pen.line()
    if let divergence = finding.divergence {
      pen.line("The state that the app recorded is not the replayed one (replayed → recorded):")
      pen.writeTree(of: divergence.diff.changes, using: divergence.diff.arena)
      pen.line()
      return pen.line(
        "Either something changed the state without an action, or the reducer has changed.")
    }
    writeWithoutViolations(step)
    writeCause(of: finding)
    writeStateMet(by: finding)
  }

  /// One line of many.
  package func writeBriefly(_ finding: Finding) {
    pen.write("✗ " + headline(of: finding), in: .red)
    if finding.divergence == nil, let action = finding.step.action {
      pen.write(": " + action.name.string)
    }
    if let reason = finding.violation.reason {
      pen.write((finding.step.isCrash ? ", " : ", because ") + reason)
    }
    if let cause = finding.cause, cause !== finding.step, let action = cause.action {
      pen.write("; caused by #\(cause.number) \(action.name.string)")
    }
    pen.line()
  }

  /// Says how much a pass proves.
  package func writePass() throws {
    let actions = counted(bisection.checkedCount, "action")
    switch bisection.goal {
    case .invariant
    where bisection.applications[0].count == 0
      && bisection.applications[0].invariant.kind == .whenSending:
      try writeNeverApplied(bisection.applications[0].invariant.name.string, in: actions)
    case .anyFailure, .invariant:
      pen.line("✓ no violation in \(actions)", in: .green)
      if bisection.applications.isEmpty {
        pen.line("  \(bisection.log.feature.name) declares no invariants")
      }
      let rows = bisection.applications.map { invariant, count in
        [invariant.name.string, count == 0 ? "never applied" : "applied " + counted(count, "time")]
      }
      pen.table(rows, indent: "  ")
    case .expression(let expression, _):
      pen.line("✓ \(expression.source) holds throughout \(actions)", in: .green)
    case .breaking(let expression, _) where bisection.wasEverTrue:
      pen.line("✓ none of \(actions) turns \(expression.source) from true to false", in: .green)
    case .breaking(let expression, _):
      pen.line(
        "\(expression.source) is never true in \(actions), so nothing breaks it", in: .yellow)
    case .crash:
      pen.line("✓ no crash in \(actions)", in: .green)
    }
  }

  private func writeNeverApplied(_ name: String, in actions: String) throws {
    pen.line("\(name) never applied: none of \(actions) is one that it guards", in: .yellow)
    guard let (step, reason) = try bisection.firstBreakOfCondition() else {
      return pen.line("  Its condition never turned from true to false.")
    }
    pen.write("  Its condition first turned false at step \(step.number) (line \(step.line)), ")
    pen.writeAction(of: step)
    pen.line(reason.map { ", because " + $0 } ?? "")
    guard let command else { return }
    let isProperty = bisection.log.feature.properties.contains { $0.name.string == name }
    pen.line(
      "  To see such a step in full: \(command) --breaks \(isProperty ? shellWord(name) : "EXPR")")
  }

  private func headline(of finding: Finding) -> String {
    let step = finding.step
    let line = finding.divergence?.line ?? step.line
    let place =
      "step \(step.number)" + (step.number == 0 ? ", the initial state" : " (line \(line))")
    switch (finding.violation.name, bisection.goal) {
    case (Violation.crash, _): return "crash at \(place)"
    case (Violation.divergence, _): return "divergence after \(place)"
    case (let name, .breaking): return "\(name.string) turns false at \(place)"
    case (let name, _): return "\(name.string) violated at \(place)"
    }
  }

  private func writeWithoutViolations(_ step: Step) {
    pen.writeWithoutViolations(step, changes: step.diff.changes, using: step.diff.arena)
  }

  private func writeCause(of finding: Finding) {
    guard finding.cause !== finding.step, !finding.step.isCrash else { return }
    let isMonitor =
      finding.violation.invariant.map { bisection.log.feature.invariants[$0].kind } == .monitor
    guard let cause = finding.cause else {
      guard finding.step.number > 0, !isMonitor else { return }
      pen.line()
      return pen.line(
        "No action caused it: it has been false for this reason since the initial state.")
    }
    pen.line()
    pen.write("Cause", in: .bold)
    let role =
      isMonitor
      ? "It was the last to change what the monitor remembers."
      : "The rule has been false for this reason ever since."
    pen.line(": step \(cause.number) (line \(cause.line)). \(role)")
    pen.line()
    writeWithoutViolations(cause)
  }

  private func writeStateMet(by finding: Finding) {
    let diff = finding.step.diff
    let snapshot = finding.step.number == 0 ? diff.after : diff.before
    let state = snapshot.state
    var parts = state.layout.fields.enumerated().map { (name: $1.name, value: state.field($0)) }
    if parts.isEmpty { parts = [(Finding.wholeState, state)] }
    parts += zip(bisection.log.feature.properties, snapshot.properties).map { ($0.name, $1) }
    pen.line()
    pen.write(finding.step.number == 0 ? "State" : "State it met", in: .bold)
    pen.line(", with the step that last changed each field:")
    let writers = parts.map { finding.lastWrites[$0.name].map { "#\($0)" } ?? "–" }
    let width = writers.map(\.count).max() ?? 0
    var style = pen.style
    style.mostElements = 5
    for (part, writer) in zip(parts, writers) {
      pen.write(String(repeating: " ", count: 2 + width - writer.count) + writer + "  ", in: .faint)
      pen.write(part.name.string + ": ")
      Pen(to: pen.output, style: style).writeOutline(
        of: part.value, indent: 4 + width, using: diff.arena)
    }
  }
}

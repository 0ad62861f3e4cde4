extension Finding {
  /// Which action, why, which earlier action caused it, and the state that it met.
  package func write(for goal: Bisection.Goal, with pen: Pen) {
    pen.line("✗ " + headline(for: goal), in: .red)
    if let reason = reasonClause { pen.line("  " + reason) }
    guard let explanation else { return }
    pen.write(spelled: explanation.terms)
    pen.line()
    guard failure != .divergence else {
      pen.line("The state that the app recorded is not the replayed one (replayed → recorded):")
      pen.write(spelled: explanation.step.text)
      pen.line()
      return pen.line(
        "Either something changed the state without an action, or the reducer has changed.")
    }
    pen.write(spelled: explanation.step.text)
    explanation.cause.write(with: pen)
    pen.line()
    pen.write(step == 0 ? "State" : "State it met", in: .bold)
    pen.line(", with the step that last changed each field:")
    pen.write(spelled: explanation.stateMet)
  }

  /// One line of many.
  package func writeBriefly(for goal: Bisection.Goal, with pen: Pen) {
    pen.write("✗ " + headline(for: goal), in: .red)
    if let action { pen.write(": " + action) }
    if let reason = reasonClause { pen.write(", " + reason) }
    if let cause = explanation?.causingStep, cause.number != step, let action = cause.action {
      pen.write("; caused by #\(cause.number) \(action)")
    }
    pen.line()
  }

  private var reasonClause: String? {
    failure.halt == nil ? failure.reason.map { "because " + $0 } : failure.summary
  }

  private func headline(for goal: Bisection.Goal) -> String {
    let place = "step \(step)" + (line == 0 ? ", the initial state" : " (line \(line))")
    return switch (failure, goal) {
    case (.halt(let halt), _): "\(halt.kind) at \(place)"
    case (.divergence, _): "divergence after \(place)"
    case (.violation, .sought(let source)): "\(source) is true at \(place)"
    case (.violation(let rule, _), .breaking): "\(rule) turns false at \(place)"
    case (.violation(let rule, _), _): "\(rule) violated at \(place)"
    }
  }
}

extension Explanation.Cause {
  /// `nil` where there is nothing to say beyond the failing step itself.
  var words: String? {
    switch self {
    case .itself, .unknown: nil
    case .initialState:
      "No action caused it: it has been false for this reason since the initial state."
    case .falseSince: "The rule has been false for this reason ever since."
    case .remembered: "It was the last to change what the monitor remembers."
    }
  }

  fileprivate func write(with pen: Pen) {
    guard let words else { return }
    pen.line()
    guard let step = earlierStep else { return pen.line(words) }
    pen.write("Cause", in: .bold)
    pen.line(": step \(step.number) (line \(step.line)). \(words)")
    pen.line()
    pen.write(spelled: step.text)
  }
}

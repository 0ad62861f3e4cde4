/// The story of a finding. Values cannot leave the process that folded them, so they are spelled.
package struct Explanation: Codable {
  package enum Cause: Codable {
    /// The failing action broke the rule itself.
    case itself
    /// The rule has been false for this reason from the start.
    case initialState
    /// The rule has been false for this reason since that step.
    case falseSince(SpelledStep)
    /// That step was the last to change a monitor's memory.
    case remembered(SpelledStep)
    case unknown

    var earlierStep: SpelledStep? {
      switch self {
      case .falseSince(let step), .remembered(let step): step
      case .itself, .initialState, .unknown: nil
      }
    }
  }

  package let step: SpelledStep
  package let cause: Cause
  /// For an expression, each of its paths with its value, as lines of text.
  package let terms: String
  /// The state that the action met, as lines of text.
  package let stateMet: String

  package init(step: SpelledStep, cause: Cause, terms: String, stateMet: String) {
    self.step = step
    self.cause = cause
    self.terms = terms
    self.stateMet = stateMet
  }

  package var causingStep: SpelledStep? {
    if case .itself = cause { step } else { cause.earlierStep }
  }
}

/// A step as text and as a patch.
package struct SpelledStep: Codable {
  package let number: Int
  package let line: Int
  package let action: String?
  /// The action with its payload.
  package let call: String
  /// The heading and the changes, as `replay` prints them.
  package let text: String
  /// The state's changes, as JSON.
  package let patch: String

  package init(_ step: Step, style: Style) {
    number = step.number
    line = step.line
    action = step.action?.name.string
    call = Pen.string(in: style) { $0.writeAction(of: step) }
    text = Pen.string(in: style) { $0.writeWithoutFailures(step) }
    patch = JSONWriter.string { $0.write(patch: step.diff.patch, using: step.diff.arena) }
  }
}

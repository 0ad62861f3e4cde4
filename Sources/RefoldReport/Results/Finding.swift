/// A failure, and where in a log it is.
package struct Finding: Codable {
  package let failure: Failure
  package let step: Int
  /// 0 for the initial state, and for an action that is in no file.
  package let line: Int
  package let action: String?
  package var explanation: Explanation?

  package init(_ failure: Failure, step: Int, line: Int, action: String?) {
    self.failure = failure
    self.step = step
    self.line = line
    self.action = action
  }

  package init(_ failure: Failure, at step: Step) {
    self.init(failure, step: step.number, line: step.line, action: step.action?.name.string)
  }

  /// Whether it is the same failure of the same action, wherever in a log.
  package func isSameWay(as other: Finding) -> Bool {
    guard action == other.action else { return false }
    guard let halt = failure.halt else { return failure == other.failure }
    return other.failure.halt?.isAtSamePlace(as: halt) == true
  }
}

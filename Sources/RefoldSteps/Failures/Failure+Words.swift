extension Failure {
  /// `canSubmit violated: no source account`
  package var summary: String {
    switch self {
    case .violation(let rule, let reason): "\(rule) violated" + (reason.map { ": " + $0 } ?? "")
    case .divergence: "diverged from a checkpoint"
    case .halt(let halt): "\(halt.event): \(halt.reason)"
    }
  }
}

extension Halt: CustomStringConvertible {
  /// `the property 'selected'`
  package var culprit: String {
    if isOnOtherThread { return "a thread that the app started" }
    let name = culpritName.map { " '\($0)'" }
    return switch activity {
    case .reducer: "the reducer"
    case .property: name.map { "the property" + $0 } ?? "a property"
    case .rule, .ruleInput, .explaining: name.map { "the rule" + $0 } ?? "a rule"
    case .startingState: "making the starting state"
    case .initialAgain: "evaluating `initial` a second time"
    case .decoding: "decoding this record"
    case .declaration: "a closure of allowing, sending or answering"
    case .engine: "Refold itself"
    case .reflecting: "reading or comparing the state, as through a custom mirror,"
    }
  }

  /// `the reducer crashed`
  package var event: String {
    switch kind {
    case .crash: "\(culprit) crashed"
    case .exit: "\(culprit) exited"
    case .hang: "\(culprit) hung"
    }
  }

  package var description: String { problem(action: nil).description }

  package func problem(action: String?) -> LogProblem {
    let hasStep = ![.startingState, .initialAgain, .decoding].contains(activity)
    let place = hasStep ? " at step \(step)" + (action.map { " (\($0))" } ?? "") : ""
    return LogProblem(
      .unreadable("\(event)\(place): \(reason)"), file: fileName, line: line > 0 ? line : nil)
  }
}

extension Trap: CustomStringConvertible {
  package var description: String { cause.words + (location.map { " at " + $0 } ?? "") }
}

extension Trap.Cause {
  package var words: String {
    switch self {
    case .nilUnwrap: "a nil unwrapped"
    case .badIndex: "an index out of range"
    case .overflow: "an arithmetic overflow"
    case .precondition: "a failed precondition"
    case .libraryCheck: "a failed check in the standard library"
    case .silentCheck:
      "a Swift trap (a nil unwrapped, an index out of range, an overflow or a precondition)"
    case .fatalError: "a fatal error"
    case .badAccess: "a stack overflow or a bad memory access"
    case .abort: "an abort"
    case .killed: "killed by the system, as when memory runs out"
    }
  }
}

/// What one pass over a log came to.
package struct Verdict: Codable {
  /// How often a rule had something to check.
  package struct RuleUse: Codable {
    package let name: String
    package let count: Int

    package init(name: String, count: Int) {
      self.name = name
      self.count = count
    }
  }

  package let fileName: String
  /// How many actions were folded.
  package var stepCount: Int = 0
  /// How many of them were inside the range.
  package var countInRange: Int = 0
  package var reducerNanoseconds: Int = 0
  package var violationCount: Int = 0
  package var divergenceCount: Int = 0
  /// Steps with a violation or a halt, and divergences.
  package var failingStepCount: Int = 0
  package var firstViolation: Finding?
  /// The step at which the pass was cut short.
  package var halted: Finding?
  package var ruleUses: [RuleUse] = []
  /// The last step up to which the states that the app recorded are all the replayed ones.
  package var confirmedStep: Int?
  package var caveats: [Caveat] = []
  /// Whether the steps are what the app recorded, and no reducer was run.
  package var isRecorded: Bool = false

  package init(on fileName: String) {
    self.fileName = fileName
  }

  package var hasFinding: Bool { failingStepCount > 0 }
  /// Whether nothing but a crash could have been found.
  package var isUnchecked: Bool { isRecorded && ruleUses.isEmpty }

  /// Whether the steps are the app's own, and leave out what is at a path.
  package func saysNothing(of path: StatePath) -> Bool {
    isRecorded
      && caveats.contains { caveat in
        guard case .unrecorded(let parts) = caveat else { return false }
        return parts.contains { path.generalized.isAtOrUnder(StatePath(generalized: $0.path)) }
      }
  }

  package var halt: Halt? { halted?.failure.halt }

  package mutating func count(failuresOf step: Step) {
    failingStepCount += 1
    for failure in step.failures {
      switch failure {
      case .violation:
        violationCount += 1
        firstViolation = firstViolation ?? Finding(failure, at: step)
      case .divergence: divergenceCount += 1
      case .halt: halted = Finding(failure, at: step)
      }
    }
  }
}

/// How a replay differs from an expectation, or from another replay.
package struct Mismatch {
  package struct Difference {
    /// What differs. A path has `[*]` for its indices and keys.
    package enum Subject: Hashable {
      case added(StatePath)
      case removed(StatePath)
      case differs(StatePath)
      case action, stepCount
      case newFailure(String)
      case vanishedFailure(String)
      /// A type of record that `decode` skips, and that the expectation does not say it skips.
      case newlySkipped(String)
    }

    package let subject: Subject
    package let step: Int
    package let action: String?
    /// The step's line in the expectation.
    package let line: Int
    /// The path as it is at this step.
    package var path: StatePath?
    package var expected: String?
    package var actual: String?

    fileprivate var isNewDivergence: Bool {
      guard case .newFailure(let name) = subject else { return false }
      return name.hasPrefix(Failure.divergence.name + " at ")
    }

    package init(_ subject: Subject, step: Int, action: String?, line: Int) {
      self.subject = subject
      self.step = step
      self.action = action
      self.line = line
    }
  }

  /// The first difference with each subject, in the order of their steps.
  package var differences: [Difference] = []
  /// Whether an older version recorded the expectation, and wrote such values in another form.
  package var mayBeOlderForm: Bool = false

  /// Whether there was an expectation to differ from.
  package var hasExpectation: Bool = true

  package init() {}

  /// Whether recording it takes `--accept-failures`.
  ///
  /// Any intended change of the reducer diverges from the log's checkpoints, so that is one more changed state.
  package var hasNewFailure: Bool {
    differences.contains { difference in
      switch difference.subject {
      case .newFailure: !(difference.isNewDivergence && hasExpectation)
      case .newlySkipped: true
      default: false
      }
    }
  }

  /// Whether every difference is at or under one of these paths.
  package func isConfined(to paths: [StatePath]) -> Bool {
    let changes = differences.filter { !$0.isNewDivergence }
    return !changes.isEmpty
      && changes.allSatisfy { difference in
        paths.contains { difference.path?.generalized.isAtOrUnder($0) == true }
      }
  }
}

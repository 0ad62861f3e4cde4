/// What became of one fixture.
package struct FixtureResult {
  package enum Outcome {
    case passed
    case updated
    case mismatch(Mismatch)
    /// With the failures that the log has.
    case missingExpectation(Mismatch)
    case orphan
    case notDeterministic(Mismatch)
    /// `--update` will not record a log that lacks its end.
    case cutOff
    case unreadable(LogProblem)
  }

  /// The log's path, or an orphaned expectation's.
  package let path: String
  package var outcome: Outcome
  package var warnings: [LogProblem] = []
  package var crashMessage: String?

  package var isFailure: Bool {
    switch outcome {
    case .passed, .updated: false
    default: true
    }
  }

  package var isUnreadable: Bool { if case .unreadable = outcome { true } else { false } }
}

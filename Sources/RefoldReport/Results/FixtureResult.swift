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
  package let expectationPath: String
  package var outcome: Outcome
  package var warnings: [LogProblem] = []
  package var verdict: Verdict?

  package init(path: String, expectationPath: String, outcome: Outcome) {
    self.path = path
    self.expectationPath = expectationPath
    self.outcome = outcome
  }

  package var isFailure: Bool {
    switch outcome {
    case .passed, .updated: false
    default: true
    }
  }

  package var isUnreadable: Bool { if case .unreadable = outcome { true } else { false } }
  package var caveats: [Caveat] { verdict?.caveats ?? [] }
}

/// What checking some folders came to.
package struct CheckResults {
  package var results: [FixtureResult] = []
  /// Files that look like logs, but are not named as fixtures.
  package var uncheckedPaths: [String] = []
  /// For each feature that has fixtures, the actions that none of them sends.
  package var unsentActions: [(feature: String, actions: [String])] = []

  package init() {}
}

@MainActor
extension Feature {
  /// Searches for sequences of actions that break a rule, and fails the current test with each that it finds.
  ///
  /// A reducer that traps ends the test run, once the actions that led there have been printed.
  ///
  /// - Parameters:
  ///   - logs: They supply realistic actions, and more states to start from.
  ///   - invariant: An expression that must hold too, or the one declared rule to report.
  ///   - steps: How many actions to send at most. The same steps and seed give the same search.
  ///   - seconds: Also ends the search after this long.
  ///   - seed: Varies the random walks.
  ///   - filePath: Where a failure is shown.
  ///   - line: Where a failure is shown.
  public func explore(
    from logs: [URL] = [], invariant: String? = nil, steps: Int = 100_000, seconds: Double? = nil,
    seed: UInt64 = 1,
    filePath: StaticString = #filePath, line: UInt = #line
  ) {
    let reporter = TestReporter(filePath: filePath, line: line)
    var settings = ExploreSettings(seconds: seconds, steps: steps)
    (settings.invariant, settings.seed) = (invariant, seed)
    do {
      let exploration = try exploration(from: logs, settings: settings)
      for failure in exploration.failures {
        reporter.fail(
          Pen.string { failure.write(with: $0) } + "\nAs a log:\n" + failure.log,
          in: filePath.description,
          line: Int(line))
      }
      reporter.warn(
        of: exploration.notes.map { LogProblem(.unreadable($0.description), file: erased.name) })
    } catch {
      reporter.fail(error)
    }
  }
}

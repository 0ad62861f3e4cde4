@MainActor
extension Feature {
  /// Fails the current test, at the log's line, if the log violates an invariant or cannot be read.
  public func expectNoViolation(
    in url: URL, invariant: String? = nil, filePath: StaticString = #filePath, line: UInt = #line
  ) {
    let reporter = TestReporter(filePath: filePath, line: line)
    do {
      let bisection = try bisection(of: url, invariant: invariant)
      guard let violation = FirstViolation(bisection) else {
        return reporter.warn(
          of: bisection.verdict.caveats.map {
            LogProblem(.unreadable($0.description), file: url.path)
          })
      }
      reporter.fail(violation.report, in: url.path, line: violation.line)
    } catch {
      reporter.fail(error)
    }
  }
}

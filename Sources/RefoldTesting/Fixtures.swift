/// Checks recorded logs against their expectations from a test, as `refold check` does.
///
/// ```swift
/// @Test @MainActor func recordedSessions() {
///   Fixtures("Fixtures", of: cart).check()
/// }
/// ```
@MainActor
public struct Fixtures {
  private let path: String
  private let features: [AnyFeature]

  /// The fixtures in a folder, or one log.
  ///
  /// - Parameters:
  ///   - path: Absolute, or relative to the folder of the calling source file.
  ///   - features: The reducers that the logs' headers name. The first takes logs without one.
  ///   - filePath: The calling source file.
  public init(_ path: String, of features: any Replayable..., filePath: StaticString = #filePath) {
    self.init(path, of: features, filePath: filePath)
  }

  /// As the variadic form, for a list that is built elsewhere.
  public init(_ path: String, of features: [any Replayable], filePath: StaticString = #filePath) {
    let folder = URL(fileURLWithPath: filePath.description).deletingLastPathComponent().path
    self.path = path.hasPrefix("/") ? path : folder + "/" + path
    self.features = features.map(\.erased)
  }

  /// Fails the current test once for each fixture that does not match. It writes nothing.
  public func check(filePath: StaticString = #filePath, line: UInt = #line) {
    run(update: nil, reporter: TestReporter(filePath: filePath, line: line))
  }

  /// Writes the expectations that are missing or differ.
  ///
  /// Each one written fails the test, so that a call left in by mistake cannot turn CI green.
  ///
  /// - Parameters:
  ///   - paths: If not empty, only fixtures that differ nowhere but under these state paths are rewritten.
  ///   - acceptingFailures: Whether to record new violations and divergences too.
  ///   - filePath: The calling source file.
  ///   - line: The calling line.
  public func update(
    only paths: [String] = [], acceptingFailures: Bool = false, filePath: StaticString = #filePath,
    line: UInt = #line
  ) {
    run(
      update: try FixtureCheck.Update(onlyPaths: paths, acceptsFailures: acceptingFailures),
      reporter: TestReporter(filePath: filePath, line: line))
  }

  private func run(update: @autoclosure () throws -> FixtureCheck.Update?, reporter: TestReporter) {
    do {
      let runner = LocalRunner(JobContext(features: features))
      let check = try FixtureCheck(with: runner, update: update()).run(on: [path])
      reporter.warn(of: check.results.flatMap(\.remarks) + check.uncheckedWarnings)
      for result in check.results {
        if case .passed = result.outcome { continue }
        var lines =
          ["\(result.path.split(separator: "/").last ?? ""): \(result.headline)"] + result.details
        if !result.isFailure { lines.append("Review it, then change update() back to check().") }
        if result.acceptingOptions != nil {
          lines.append(
            "To accept it, call update(\(result.mismatch?.hasNewFailure == true ? "acceptingFailures: true" : "")) once."
          )
        }
        let message = lines.map { $0.escaped(.terminal) }.joined(separator: "\n")
        reporter.fail(message, in: result.location.file, line: result.location.line)
      }
    } catch {
      reporter.fail(error)
    }
  }
}

/// Compares recorded logs with their expectations, and rewrites those if asked to.
package struct FixtureCheck {
  /// Starts replaying these logs, and returns a function that gives each transcript in turn.
  /// Each call is a run of its own, in another process if the caller can start one.
  package typealias Transcriber = (_ logPaths: [String]) throws -> () throws -> Transcript

  package struct Update {
    /// If not empty, only fixtures that differ nowhere else are rewritten.
    package var onlyPaths: [String]
    package var acceptsFailures: Bool

    package init(onlyPaths: [String], acceptsFailures: Bool) {
      self.onlyPaths = onlyPaths
      self.acceptsFailures = acceptsFailures
    }
  }

  /// Two replays agree on the first of a two-element set half the time. Whatever is about to be
  /// written or reported gets this many more.
  private static let confirmingRuns: Int = 10

  package private(set) var results: [FixtureResult] = []
  /// For each feature that has fixtures, the actions that none of them sends.
  package private(set) var unsentActions: [(feature: String, actions: [String])] = []

  private let features: [AnyFeature]
  private let update: Update?

  /// - Parameter progress: Is told how many fixtures are done, of how many.
  package init(
    paths: [String], features: [AnyFeature], update: Update?, transcribe: Transcriber,
    progress: (Int, Int) -> Void = { _, _ in }
  ) throws {
    self.features = features
    self.update = update
    let listing = Fixture.Listing(of: paths)
    if listing.isEmpty { throw RefoldError(.noFixtures(in: paths)) }
    let fixtures = listing.fixtures
    let (first, second) = (
      try transcribe(fixtures.map(\.logPath)), try transcribe(fixtures.map(\.logPath))
    )
    var sent: [String: Set<String>] = [:]
    var doubtful: [(index: Int, transcript: Transcript)] = []
    for (index, fixture) in fixtures.enumerated() {
      progress(index, fixtures.count)
      let transcript = try first()
      let outcome =
        instability(of: fixture, transcript, try second()) ?? compare(fixture, with: transcript)
      results.append(
        FixtureResult(
          path: fixture.logPath, outcome: outcome,
          warnings: transcript.notes.warnings.map { $0.problem(in: fixture.logPath) },
          crashMessage: transcript.notes.crashMessage))
      if let feature = transcript.featureName {
        sent[feature, default: []].formUnion(transcript.actionNames)
      }
      switch outcome {
      case .mismatch, .missingExpectation: doubtful.append((index, transcript))
      default: break
      }
    }

    for run in 0..<Self.confirmingRuns where !doubtful.isEmpty {
      // Another order exposes a reducer that keeps something in a global from log to log.
      if run == 0 { doubtful.reverse() }
      let next = try transcribe(doubtful.map { fixtures[$0.index].logPath })
      doubtful = try doubtful.filter { index, transcript in
        guard let outcome = instability(of: fixtures[index], transcript, try next()) else {
          return true
        }
        results[index].outcome = outcome
        return false
      }
    }
    for (index, transcript) in doubtful {
      results[index].outcome = updating(
        fixtures[index], to: transcript, from: results[index].outcome)
    }

    results += listing.orphans.map { FixtureResult(path: $0, outcome: .orphan) }
    results += listing.problems.map { FixtureResult(path: $0.file, outcome: .unreadable($0)) }
    unsentActions = features.compactMap { feature in
      guard let names = sent[feature.name], let entries = ActionCatalog(of: feature).entries else {
        return nil
      }
      let unsent = entries.map(\.name).filter { name in !names.contains { $0.isAction(under: name) }
      }
      return unsent.isEmpty ? nil : (feature.name, unsent)
    }
  }

  /// Replays in this process, where a reducer that traps ends the run.
  package static func transcriber(inProcessFor features: [AnyFeature]) -> Transcriber {
    { paths in
      var remaining = paths[...]
      return {
        let output = ByteBuffer()
        let notes = Transcript.write(
          ofLogAt: remaining.removeFirst(), features: features, feature: nil, to: output)
        return Transcript(bytes: Array(output.bytes), notes: notes)
      }
    }
  }

  private func instability(of fixture: Fixture, _ first: Transcript, _ second: Transcript)
    -> FixtureResult.Outcome?
  {
    if let error = first.notes.error ?? second.notes.error {
      return .unreadable(error.problem(in: fixture.logPath))
    }
    do {
      return try mismatch(second, with: first.bytes, named: fixture.logPath).map {
        .notDeterministic($0)
      }
    } catch {
      return .unreadable(error)
    }
  }

  private func compare(_ fixture: Fixture, with transcript: Transcript) -> FixtureResult.Outcome {
    let path = fixture.expectationPath
    do {
      guard File.exists(path) else {
        return .missingExpectation(try Mismatch(failuresIn: transcript.bytes, named: path))
      }
      let expected = try Input(File(path)).open().readAll()
      return try mismatch(transcript, with: expected, named: path).map { .mismatch($0) } ?? .passed
    } catch {
      return .unreadable(error as? LogProblem ?? Transcript.Remark(error).problem(in: path))
    }
  }

  private func mismatch(_ transcript: Transcript, with expected: [UInt8], named name: String)
    throws(LogProblem) -> Mismatch?
  {
    if expected == transcript.bytes { return nil }
    let layout = try? features.named(transcript.featureName).stateLayout()
    return try Mismatch(expected: expected, named: name, actual: transcript.bytes, layout: layout)
  }

  private func updating(
    _ fixture: Fixture, to transcript: Transcript, from outcome: FixtureResult.Outcome
  )
    -> FixtureResult.Outcome
  {
    guard let update else { return outcome }
    switch outcome {
    case .mismatch(let found)
    where update.onlyPaths.isEmpty || found.isConfined(to: update.onlyPaths),
      .missingExpectation(let found) where update.onlyPaths.isEmpty:
      if transcript.notes.isCutOff { return .cutOff }
      if found.hasNewFailure, !update.acceptsFailures { return outcome }
    default:
      return outcome
    }
    do {
      let permissions = FileStatus(of: fixture.logPath)?.permissions ?? 0o600
      try transcript.bytes.borrowing {
        try File.replace(fixture.expectationPath, with: $0, permissions: permissions)
      }
      return .updated
    } catch {
      return .unreadable(Transcript.Remark(error).problem(in: fixture.expectationPath))
    }
  }
}

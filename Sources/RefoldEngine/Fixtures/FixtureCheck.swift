/// Compares recorded logs with their expectations, and rewrites those if asked to.
package struct FixtureCheck {
  package struct Update {
    /// If not empty, only fixtures that differ nowhere else are rewritten.
    let onlyPaths: [StatePath]
    let acceptsFailures: Bool

    package init(onlyPaths: [String], acceptsFailures: Bool) throws {
      self.onlyPaths = try onlyPaths.flatMap { text in
        let path = try StatePath(parsing: text)
        // The summary calls the whole state `state`, which may be a field's name too.
        return text == "state" ? [path, StatePath()] : [path]
      }
      self.acceptsFailures = acceptsFailures
    }
  }

  /// One fixture on its way to a result.
  struct Trial {
    let log: LogReference
    var result: FixtureResult
    /// What it did, if that is to be reported or written.
    var transcript: String?
    var feature: AnyFeature?
    var newlySkipped: [Mismatch.Difference] = []
  }

  let runner: any JobRunner
  /// Overrides the logs' headers.
  private let featureName: String?
  private let update: Update?

  package init(with runner: any JobRunner, featureName: String? = nil, update: Update? = nil) {
    self.runner = runner
    self.featureName = featureName
    self.update = update
  }

  /// Each fixture is replayed in a process of its own, where the runner has them.
  ///
  /// - Parameter progress: Is told how many fixtures are done, of how many.
  package func run(on paths: [String], progress: (Int, Int) -> Void = { _, _ in }) throws
    -> CheckResults
  {
    let listing = Fixture.Listing(of: paths)
    if listing.isEmpty { throw RefoldError(.noFixtures(in: paths)) }
    let jobs = listing.fixtures.map { fixture in
      let log = LogReference(.files([fixture.logPath]), feature: featureName)
      return (
        job: TranscriptJob(log: log, baseline: .file(fixture.expectationPath)),
        options: JobOptions(isQuiet: true)
      )
    }
    let transcripts = runner.run(each: jobs) { progress($0, jobs.count) }
    var trials = listing.fixtures.indices.map {
      trial(of: listing.fixtures[$0], jobs[$0].job.log, transcripts[$0])
    }
    confirm(&trials)

    var check = CheckResults()
    check.results = trials.map(settle)
    check.results += listing.orphans.map {
      FixtureResult(path: $0, expectationPath: $0, outcome: .orphan)
    }
    check.results += listing.problems.map {
      FixtureResult(path: $0.file, expectationPath: $0.file, outcome: .unreadable($0))
    }
    check.uncheckedPaths = listing.strays
    check.unsentActions = unsentActions(in: transcripts.compactMap { try? $0.get() })
    return check
  }

  private func trial(
    of fixture: Fixture, _ log: LogReference, _ replay: Result<Transcript, any Error>
  ) -> Trial {
    let path = fixture.expectationPath
    var trial = Trial(
      log: log,
      result: FixtureResult(path: fixture.logPath, expectationPath: path, outcome: .passed))
    do {
      let transcript = try replay.get()
      trial.result.warnings = transcript.warnings
      trial.result.verdict = transcript.verdict
      let feature = try runner.context.features.named(transcript.featureName)
      trial.feature = feature
      guard let text = transcript.text else { return trial }
      let expected = File.exists(path) ? try File.contents(of: path) : nil
      let comparer = try TranscriptComparer(
        expected: expected, actual: text, fileName: path, feature: feature)
      trial.newlySkipped = comparer.newlySkipped
      if expected == nil {
        var mismatch = comparer.mismatch
        mismatch.hasExpectation = false
        trial.result.outcome = .missingExpectation(mismatch)
      } else if !comparer.mismatch.differences.isEmpty {
        trial.result.outcome = .mismatch(comparer.mismatch)
      }
      if trial.result.isFailure || (comparer.addsDetail && update != nil) {
        trial.transcript = text
      }
    } catch {
      trial.result.outcome = .unreadable(LogProblem(error, in: fixture.logPath))
    }
    return trial
  }

  /// The trial's result, once any expectation that may be written has been.
  private func settle(_ trial: Trial) -> FixtureResult {
    var result = trial.result
    guard let transcript = trial.transcript else { return result }
    // Records that the reducer never gets must be accepted knowingly, as failures are.
    result.add(trial.newlySkipped)
    guard let update,
      update.onlyPaths.isEmpty || trial.result.isMismatch(confinedTo: update.onlyPaths)
    else { return result }
    if result.caveats.contains(where: \.isCutOff) {
      if result.isFailure { result.outcome = .cutOff }
    } else if update.acceptsFailures || result.mismatch?.hasNewFailure != true {
      result.outcome = write(transcript, for: result)
    }
    return result
  }

  private func write(_ transcript: String, for result: FixtureResult) -> FixtureResult.Outcome {
    do {
      // It holds the log's data, so it is no more widely readable.
      let permissions = FileStatus(of: result.path)?.permissions ?? 0o600
      try transcript.borrowingBytes {
        try File.replace(result.expectationPath, with: $0, permissions: permissions)
      }
      return .updated
    } catch {
      return .unreadable(LogProblem(error, in: result.expectationPath))
    }
  }

  private func unsentActions(in transcripts: [Transcript]) -> [(feature: String, actions: [String])]
  {
    let byFeature = Dictionary(grouping: transcripts, by: \.featureName)
    return runner.context.features.compactMap { feature in
      guard let own = byFeature[feature.name] else { return nil }
      let unsent = ActionCatalog(of: feature).names(missingFrom: Set(own.flatMap(\.actionNames)))
      return unsent.isEmpty ? nil : (feature.name, unsent)
    }
  }
}

extension FixtureResult {
  fileprivate mutating func add(_ differences: [Mismatch.Difference]) {
    guard var mismatch else { return }
    mismatch.differences += differences
    if case .mismatch = outcome {
      outcome = .mismatch(mismatch)
    } else {
      outcome = .missingExpectation(mismatch)
    }
  }

  fileprivate func isMismatch(confinedTo paths: [StatePath]) -> Bool {
    if case .mismatch(let mismatch) = outcome { mismatch.isConfined(to: paths) } else { false }
  }
}

extension Caveat {
  fileprivate var isCutOff: Bool { if case .cutOff = self { true } else { false } }
}

extension LogProblem {
  /// Any error, as a problem with a file.
  init(_ error: any Error, in file: String) {
    switch error {
    case let problem as LogProblem: self = problem
    case let halt as Halt: self = halt.problem(action: nil)
    case let error as FileError: self.init(.unreadable(error.cause), file: error.path)
    default: self.init(.unreadable("\(error)"), file: file)
    }
  }
}

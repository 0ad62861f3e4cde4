extension FixtureCheck {
  /// Two replays agree on the first of a two-element set half the time. Whatever is about to be
  /// written or reported gets this many more.
  private static let confirmingRuns: Int = 10

  /// Replays again whatever is in doubt, to tell a reducer that is not deterministic.
  func confirm(_ trials: inout [Trial]) {
    var doubtful = trials.indices.filter { trials[$0].transcript != nil }
    // In one process, a pass may be thanks to what another fixture left behind.
    if !runner.isolatesJobs {
      let passed = trials.indices.filter {
        !trials[$0].result.isFailure && trials[$0].transcript == nil
      }
      for (index, outcome) in disagreements(
        among: passed.reversed(), of: trials, sharingProcess: true)
      {
        trials[index].result.outcome = outcome
      }
    }
    // Fixtures share processes here, which is quick. One that then differs may only have met
    // another's leftovers, so from then on it is replayed alone.
    var alone: [Int] = []
    for _ in 0..<Self.confirmingRuns where !doubtful.isEmpty || !alone.isEmpty {
      let suspects = disagreements(among: doubtful, of: trials, sharingProcess: true).keys
      doubtful.removeAll(where: suspects.contains)
      alone += suspects.sorted()
      let unstable = disagreements(among: alone, of: trials, sharingProcess: false)
      alone.removeAll(where: unstable.keys.contains)
      for (index, outcome) in unstable {
        trials[index].result.outcome = outcome
        trials[index].transcript = nil
      }
    }
  }

  /// Replays some fixtures once more, and gives an outcome for each that does not do as before.
  private func disagreements(among indices: [Int], of trials: [Trial], sharingProcess: Bool)
    -> [Int: FixtureResult.Outcome]
  {
    let jobs = indices.map { index in
      let trial = trials[index]
      // Waiting for a hang ten times over would prove little.
      let hang = trial.result.verdict?.halt.flatMap { $0.kind == .hang ? $0 : nil }
      let baseline =
        trial.transcript.map(TranscriptJob.Baseline.text) ?? .file(trial.result.expectationPath)
      return (
        TranscriptJob(log: trial.log, baseline: baseline),
        JobOptions(isQuiet: true, knownHalt: hang, reusesProcess: sharingProcess)
      )
    }
    var outcomes: [Int: FixtureResult.Outcome] = [:]
    for (index, replay) in zip(indices, runner.run(each: jobs) { _ in }) {
      let trial = trials[index]
      do {
        guard let text = try replay.get().text, let feature = trial.feature else { continue }
        let first =
          try trial.transcript.map { Array($0.utf8) }
          ?? File.contents(of: trial.result.expectationPath)
        let mismatch = try TranscriptComparer(
          expected: first, actual: text, fileName: trial.result.path, feature: feature
        ).mismatch
        if !mismatch.differences.isEmpty { outcomes[index] = .notDeterministic(mismatch) }
      } catch {
        outcomes[index] = .unreadable(LogProblem(error, in: trial.result.path))
      }
    }
    return outcomes
  }
}

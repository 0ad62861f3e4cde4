private let listLength: Int = 10

/// Judges a log, and counts the steps that change each path.
struct ChangeCountJob: Job {
  struct Output: Codable {
    let paths: [Statistics.ChangedPath]
    let verdict: Verdict
  }

  let log: LogReference

  func run(in context: JobContext) throws -> Output {
    let pass = try Log(log, in: context).pass(Pass.Options(.changes))
    var tally = PathTally()
    try pass.forEachStep { step in
      if step.kind == .action { tally.count(step) }
    }
    return Output(paths: Array(tally.mostChanged.prefix(listLength)), verdict: try pass.finish())
  }
}

/// Times the reducer in a pass of its own: holding the old state for a diff would add copy-on-write.
struct TimingJob: Job {
  let log: LogReference
  let lastStep: Int

  func run(in context: JobContext) throws -> Statistics.Timings {
    var options = Pass.Options.unjudged(to: .step(lastStep))
    options.detail = .actions
    options.measuresTime = true
    options.divergences = .unseen
    let pass = try Log(log, in: context).pass(options)
    var timings = Statistics.Timings()
    var times: [Name: Histogram] = [:]
    var threshold = -1
    try pass.forEachStep { step in
      guard let name = step.action?.name, step.isCompletedAction, name != NamedAction.gap,
        name != NamedAction.noAction
      else { return }
      let nanoseconds = step.nanoseconds ?? 0
      times[name, default: Histogram()].add(nanoseconds)
      guard step.nanoseconds != nil, nanoseconds > threshold else { return }
      let place = timings.slowest.partitionPoint { $0.nanoseconds >= nanoseconds }
      timings.slowest.insert(Statistics.SlowStep(step), at: place)
      if timings.slowest.count > listLength { threshold = timings.slowest.removeLast().nanoseconds }
    }
    timings.actions = times.map { Statistics.ActionTimes(name: $0.string, times: $1) }
      .sorted { ($1.total, $0.name) < ($0.total, $1.name) }
    return timings
  }
}

extension JobRunner {
  package func statistics(of log: LogReference) throws -> Statistics {
    let counts = try run(ChangeCountJob(log: log), JobOptions())
    let timings = try run(
      TimingJob(log: log, lastStep: counts.verdict.stepCount), JobOptions(after: counts.verdict))
    return Statistics(timings: timings, paths: counts.paths, verdict: counts.verdict)
  }
}

/// Answers the one question that shrinking asks: does this smaller log still fail as the whole one does?
final class FailureOracle {
  enum Candidate {
    /// Some of the log's own actions.
    case actions(Script)
    /// The log with less in its records. It must fail at the same step, and read as cleanly.
    case edited([JSONValue])
  }

  enum Rigor {
    /// Candidates share a process and have little time, so an answer is only a guess.
    case quick
    /// Each has a process of its own.
    case sure
    /// As `sure`, with all the time that the runner allows.
    case final
  }

  /// The search of the whole log.
  let whole: Bisection
  let job: SearchJob

  private let runner: any JobRunner
  /// How long one action of a candidate may take. Leaving actions out may send a reducer into a loop.
  private let patience: Double

  /// - Parameter answerNames: Given these, candidates keep to all the declarations, and not only to `allowing`.
  init(
    of log: LogReference, for query: Query, answerNames: [String]? = nil, with runner: any JobRunner
  ) throws {
    var query = query
    // A divergence is not the actions' doing.
    query.countsDivergences = false
    var job = SearchJob(log: log, query: query)
    let start = Stopwatch.now
    let whole = try runner.run(job, JobOptions(isQuiet: true))
    let seconds = whole.verdict.halt?.kind == .hang ? 0 : Double(Stopwatch.now - start) / 1e9
    let declarations = try runner.context.features.named(whole.featureName).declarations
    if let finding = whole.finding, answerNames != nil || !declarations.allowing.isEmpty {
      var legality = Legality(answerNames: answerNames)
      legality.concessions = try runner.run(
        ConcessionsJob(log: log, legality: legality, lastStep: finding.step),
        JobOptions(after: whole.verdict))
      job.legality = legality
    }
    self.patience = 1 + 2 * seconds
    self.whole = whole
    self.job = job
    self.runner = runner
  }

  /// How a candidate fails; `nil` unless it is in the same way. Several are tried side by side.
  func finding(inAnyOf candidates: [Candidate], _ rigor: Rigor) throws -> Finding? {
    var options = JobOptions(isQuiet: true, reusesProcess: rigor == .quick)
    // A slow action is a hang only by the runner's own limit.
    if rigor == .quick || (rigor == .sure && whole.verdict.halt?.kind != .hang) {
      options.timeLimit = patience
    }
    let jobs = candidates.map { (job: job(for: $0), options: options) }
    let outcomes =
      rigor == .quick
      ? jobs.map { work in Result { try runner.run(work.job, options) } }
      : runner.run(each: jobs) { _ in }
    for (candidate, outcome) in zip(candidates, outcomes) {
      if case .failure(let error as Interruption) = outcome { throw error }
      // A candidate that cannot be folded is no match.
      if let search = try? outcome.get(), isMatch(search, of: candidate) { return search.finding }
    }
    return nil
  }

  func fails(_ candidate: Candidate, _ rigor: Rigor) throws -> Bool {
    try finding(inAnyOf: [candidate], rigor) != nil
  }

  private func job(for candidate: Candidate) -> SearchJob {
    var job = job
    switch candidate {
    case .actions(let script): job.script = script
    case .edited(let records): job.log = LogReference(shrunk: records)
    }
    return job
  }

  private func isMatch(_ search: Bisection, of candidate: Candidate) -> Bool {
    guard let wanted = whole.finding, let found = search.finding, found.isSameWay(as: wanted) else {
      return false
    }
    guard case .edited = candidate else { return true }
    return found.step == wanted.step && search.featureName == whole.featureName
      && search.warningCount <= whole.warningCount
      && search.verdict.caveats.count <= whole.verdict.caveats.count
  }
}

extension LogReference {
  init(shrunk records: [JSONValue]) {
    self.init(.text(records.asLog, name: "the shrunk log"))
  }
}

extension [JSONValue] {
  /// These records, one to a line.
  var asLog: String { map { "\($0)\n" }.joined() }
}

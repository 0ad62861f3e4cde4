/// Shrinks one log: finds how it first fails, and the fewest actions that fail the same way.
package final class ShrinkSession {
  package let actionCount: Int
  /// The search of the whole log. Its finding is `nil` if there is nothing to shrink.
  package let search: Bisection
  private let runner: any JobRunner
  private let job: SearchJob
  private let whole: Script
  /// How long one action of a candidate may take. Leaving actions out may send a reducer into a loop.
  private let patience: Double

  package init(of log: LogReference, invariant: String?, with runner: any JobRunner) throws {
    var job = SearchJob(log: log, query: Query(invariant: invariant))
    // A divergence is not the actions' doing.
    job.countsDivergences = false
    whole = try runner.script(of: log)
    let start = Stopwatch.now
    search = try runner.run(job, JobOptions(isQuiet: true))
    let seconds = search.verdict.halt?.kind == .hang ? 0 : Double(Stopwatch.now - start) / 1e9
    patience = 1 + 2 * seconds
    actionCount = whole.count
    self.runner = runner
    self.job = job
    try runner.confirmNoCarryOver(in: log)
  }

  /// - Parameter progress: Is told the length of the best result so far.
  package func shrink(_ finding: Finding, progress: (Int) -> Void) throws -> (
    script: Script, result: ShrinkResult
  ) {
    guard finding.step > 0 else {
      throw RefoldError(
        .other("\(finding.failure.name) fails in the initial state, before any action"))
    }
    let unshrunk = Shrinker(Array(0..<actionCount), failing: finding)
    var shrinker = unshrunk
    // Candidates share a process, which is quick, and only the result is tried in fresh ones.
    var isMinimal = try isCompleted { try run(&shrinker, reusingProcess: true, progress: progress) }
    let isConfirmed = try isCompleted {
      let doesFail = try fails(as: finding, anyOf: [whole.keeping(shrinker.best)], timeLimit: nil)
      if !doesFail { shrinker = unshrunk }
      guard isMinimal, try !doesFail || canDropOne(of: shrinker.best, keeping: finding) else {
        return
      }
      try run(&shrinker, reusingProcess: false, progress: progress)
    }
    isMinimal = isMinimal && isConfirmed
    let script = whole.keeping(shrinker.best)
    let lines = try script.entries(in: runner.context).map(\.stamp.line)
    let result = ShrinkResult(
      finding: finding, originalCount: actionCount, keptLines: lines, isMinimal: isMinimal,
      caveats: search.verdict.caveats)
    return (script, result)
  }

  private func isCompleted(_ work: () throws -> Void) throws -> Bool {
    do {
      try work()
      return true
    } catch is Interruption {
      return false
    }
  }

  private func run(_ shrinker: inout Shrinker<Int>, reusingProcess: Bool, progress: (Int) -> Void)
    throws
  {
    var options = JobOptions(isQuiet: true, reusesProcess: reusingProcess)
    options.timeLimit = patience
    try shrinker.run { actions, bestCount in
      progress(bestCount)
      return try Self.finding(
        in: Result { try runner.run(candidateJob(for: whole.keeping(actions)), options) })
    }
  }

  private func canDropOne(of actions: [Int], keeping finding: Finding) throws -> Bool {
    let script = whole.keeping(actions)
    let candidates = actions.count > 1 ? (1...actions.count).map(script.removing) : []
    return try fails(as: finding, anyOf: candidates, timeLimit: patience)
  }

  /// Tries each candidate in a fresh process.
  private func fails(as finding: Finding, anyOf candidates: [Script], timeLimit: Double?) throws
    -> Bool
  {
    var options = JobOptions(isQuiet: true)
    options.timeLimit = timeLimit
    return try runner.run(each: candidates.map { (candidateJob(for: $0), options) }) { _ in }
      .contains { try Self.finding(in: $0)?.isSameWay(as: finding) == true }
  }

  private func candidateJob(for script: Script) -> SearchJob {
    var job = job
    job.script = script
    return job
  }

  /// A candidate that cannot be folded is no match.
  private static func finding(in result: Result<Bisection, any Error>) throws -> Finding? {
    if case .failure(let error as Interruption) = result { throw error }
    return try? result.get().finding
  }
}

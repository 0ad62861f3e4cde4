/// Shrinks one log: finds how it first fails, and the fewest actions that fail the same way.
package final class ShrinkSession {
  /// How many candidates are tried side by side.
  private static let batchSize: Int = 8
  /// Starting a process takes as long as folding thousands of actions.
  private static let mostFreshTries: Int = 64

  package let actionCount: Int
  /// The search of the whole log. Its finding is `nil` if there is nothing to shrink.
  package let search: Bisection
  let runner: any JobRunner
  let job: SearchJob
  private let whole: Script
  /// How long one action of a candidate may take. Leaving actions out may send a reducer into a loop.
  let patience: Double
  /// The lines of the log's actions that `allowing` forbids.
  package let forbiddenLines: [Int]

  /// - Parameter answerNames: Given these, the result keeps to all the declarations, and not only to `allowing`.
  package init(
    of log: LogReference, for query: Query, answerNames: [String]? = nil,
    with runner: any JobRunner
  ) throws {
    var query = query
    // A divergence is not the actions' doing.
    query.countsDivergences = false
    var job = SearchJob(log: log, query: query)
    whole = try runner.script(of: log)
    let start = Stopwatch.now
    var search = try runner.run(job, JobOptions(isQuiet: true))
    let seconds = search.verdict.halt?.kind == .hang ? 0 : Double(Stopwatch.now - start) / 1e9
    patience = 1 + 2 * seconds
    actionCount = whole.count
    if let finding = search.finding,
      try answerNames != nil || !Log(log, in: runner.context).feature.declarations.allowing.isEmpty
    {
      var legality = Legality(answerNames: answerNames)
      legality.concessions = try runner.run(
        ConcessionsJob(log: log, legality: legality, lastStep: finding.step),
        JobOptions(after: search.verdict))
      job.legality = legality
      // A trap's place takes in the calls that led to it, which must be those of the candidates.
      if search.verdict.halt?.kind == .crash {
        search = try runner.run(job, JobOptions(isQuiet: true))
      }
    }
    forbiddenLines = job.legality?.concessions?.illegalLines.sorted() ?? []
    self.search = search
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
    // `sound` is always known to fail in a fresh process.
    var sound = Shrinker(Array(0..<actionCount), failing: finding)
    try confirm(sound, failsAs: finding)
    var quick = sound
    var isMinimal = try isCompleted { try runQuickly(&quick, keeping: finding, progress: progress) }
    let isConfirmed = try isCompleted {
      let isSound = try fails(as: finding, anyOf: [whole.keeping(quick.best)], timeLimit: nil)
      if isSound { sound = quick }
      guard isMinimal, try !isSound || canDropOne(of: sound.best, keeping: finding) else { return }
      try run(&sound, JobOptions(isQuiet: true), timeLimit: limit(keeping: finding), progress)
    }
    isMinimal = isMinimal && isConfirmed
    let script = whole.keeping(sound.best)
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

  /// The actions alone may not fail as the log did, if comparing a checkpoint had a hand in it.
  private func confirm(_ unshrunk: Shrinker<Int>, failsAs finding: Finding) throws {
    guard finding.failure.halt?.kind != .hang,
      try !fails(as: finding, anyOf: [whole.keeping(unshrunk.best)], timeLimit: nil)
    else { return }
    throw RefoldError(.notReproducible(step: finding.step))
  }

  /// Candidates share a process and have little time, so the result is only a guess.
  private func runQuickly(
    _ shrinker: inout Shrinker<Int>, keeping finding: Finding, progress: (Int) -> Void
  ) throws {
    var options = JobOptions(isQuiet: true, reusesProcess: true)
    options.timeLimit = patience
    // Where even the whole log does not fail twice in one process, no candidate would.
    for _ in 1...2 {
      let again = Result {
        try runner.run(candidateJob(for: whole.keeping(shrinker.best)), options)
      }
      guard try Self.finding(in: again)?.isSameWay(as: finding) == true else { return }
    }
    try run(&shrinker, options, timeLimit: patience, progress)
  }

  /// A slow action is a hang only by the runner's own limit.
  private func limit(keeping finding: Finding) -> Double? {
    finding.failure.halt?.kind == .hang ? nil : patience
  }

  private func run(
    _ shrinker: inout Shrinker<Int>, _ options: JobOptions, timeLimit: Double?,
    _ progress: (Int) -> Void
  ) throws {
    var options = options
    options.timeLimit = timeLimit
    try shrinker.run { actions, bestCount in
      progress(bestCount)
      return try Self.finding(
        in: Result { try runner.run(candidateJob(for: whole.keeping(actions)), options) })
    }
  }

  /// Whether a fresh process can do with less than a used one could. Of many actions, a spread is tried.
  private func canDropOne(of actions: [Int], keeping finding: Finding) throws -> Bool {
    let script = whole.keeping(actions)
    guard actions.count > 1 else { return false }
    let spacing = (actions.count - 1) / Self.mostFreshTries + 1
    let steps = Array(stride(from: 1, through: actions.count, by: spacing))
    return try stride(from: 0, to: steps.count, by: Self.batchSize).contains { first in
      let candidates = steps[first...].prefix(Self.batchSize).map(script.removing)
      return try fails(as: finding, anyOf: candidates, timeLimit: limit(keeping: finding))
    }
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

/// Cuts a failing log down to what its failure needs.
///
/// Shrinking is a few passes, each of which offers smaller logs to a `FailureOracle` and keeps those that
/// still fail. The `ActionDropper` leaves actions out, and the `PayloadCutter` takes parts out of those
/// that stay. That may make more actions needless, so the dropper runs again. The `Anonymizer` comes last.
package final class ShrinkSession {
  /// An edit of a log's records. It asks of each candidate whether that still fails.
  private typealias Edit = ([JSONValue], _ stillFails: @escaping ([JSONValue]) throws -> Bool)
    throws -> [JSONValue]

  private let runner: any JobRunner
  private let whole: Script
  private let oracle: FailureOracle

  /// - Parameter answerNames: As for the oracle.
  package init(
    of log: LogReference, for query: Query, answerNames: [String]? = nil, with runner: any JobRunner
  ) throws {
    self.runner = runner
    _ = try Log(log, in: runner.context).feature
    whole = try runner.script(of: log)
    oracle = try FailureOracle(of: log, for: query, answerNames: answerNames, with: runner)
    try runner.confirmNoCarryOver(in: log)
  }

  deinit {
    runner.context.unshare(whole.index)
  }

  package var actionCount: Int { whole.count }
  /// The search of the whole log. Its finding is `nil` if there is nothing to shrink.
  package var search: Bisection { oracle.whole }
  /// The lines of the log's actions that `allowing` forbids.
  package var forbiddenLines: [Int] {
    oracle.job.legality?.concessions?.illegalLines.sorted() ?? []
  }

  /// The places, counted from 0, of the fewest actions that fail the same way.
  func dropActions(keeping finding: Finding, progress: @escaping (Int) -> Void = { _ in }) throws
    -> (kept: [Int], isMinimal: Bool)
  {
    try ActionDropper(whole: whole, oracle: oracle, progress: progress).run(keeping: finding)
  }

  /// Runs every pass.
  ///
  /// - Parameter progress: Is told what is being done.
  package func shrinkToLog(
    _ finding: Finding, anonymizing: Bool, progress: @escaping (String) -> Void
  ) throws -> (log: String, result: ShrinkResult) {
    var (kept, isMinimal) = try dropActions(keeping: finding) {
      progress("shrinking: \(counted($0, "action")) so far")
    }
    var records = try records(ofActions: kept)
    isMinimal =
      try isMinimal
      && isUninterrupted {
        progress("cutting the payloads")
        let uncut = records
        records = try edit(uncut, by: PayloadCutter.cut)
        guard records != uncut else { return }
        let again = try ShrinkSession(
          of: LogReference(shrunk: records), for: oracle.job.query, with: runner)
        guard let finding = again.search.finding else { return }
        let fewer = try again.dropActions(keeping: finding)
        (records, kept) = (try again.records(ofActions: fewer.kept), fewer.kept.map { kept[$0] })
        if !fewer.isMinimal { throw Interruption() }
      }
    var result = ShrinkResult(
      finding: finding, originalCount: actionCount,
      keptLines: try whole.keeping(kept).entries(in: runner.context).map(\.stamp.line),
      isMinimal: isMinimal,
      caveats: search.verdict.caveats)
    guard anonymizing else { return (records.asLog, result) }
    guard isMinimal else { throw Interruption() }
    progress("replacing the texts")
    records = try edit(records) { records, stillFails in
      var anonymizer = Anonymizer(records)
      try anonymizer.run(stillFails: stillFails)
      result.anonymity = anonymizer.result
      return anonymizer.anonymousRecords
    }
    return (records.asLog, result)
  }

  private func records(ofActions places: [Int]) throws -> [JSONValue] {
    let log = try whole.keeping(places).asLog(
      madeFrom: Log(oracle.job.log, in: runner.context), isShrunk: true)
    return try log.split(separator: UInt8(ascii: "\n")).map {
      try JSONTape.reading($0, JSONValue.init)
    }
  }

  /// Makes an edit with quick answers, and if a fresh process does not bear its result out, with sure ones.
  private func edit(_ records: [JSONValue], by pass: Edit) throws -> [JSONValue] {
    let oracle = try FailureOracle(
      of: LogReference(shrunk: records), for: oracle.job.query, with: runner)
    let quick = try pass(records) { try oracle.fails(.edited($0), .quick) }
    if try oracle.fails(.edited(quick), .sure) { return quick }
    return try pass(records) { try oracle.fails(.edited($0), .sure) }
  }
}

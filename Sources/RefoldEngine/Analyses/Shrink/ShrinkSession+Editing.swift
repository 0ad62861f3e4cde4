extension ShrinkSession {
  /// The fewest actions that fail the same way, with no more in them or in the starting state than that needs.
  ///
  /// - Parameter progress: Is told what is being done.
  package func shrinkToLog(_ finding: Finding, anonymizing: Bool, progress: (String) -> Void) throws
    -> (
      log: [UInt8], result: ShrinkResult
    )
  {
    var (log, result) = try fewestActions(for: finding) {
      progress("shrinking: \(counted($0, "action")) so far")
    }
    do {
      guard result.isMinimal else { throw Interruption() }
      progress("cutting the payloads")
      try cutPayloads(of: &log, &result)
    } catch is Interruption where !anonymizing {
      result.isMinimal = false
    }
    guard anonymizing else { return (log, result) }
    progress("replacing the texts")
    let anonymous = try EditJudge(of: session(of: log)).edited { stillFails in
      var anonymizer = Anonymizer(try Draft.records(in: log))
      try anonymizer.run(stillFails: stillFails)
      result.anonymity = anonymizer.result
      return anonymizer.log
    }
    return (Array(anonymous.utf8), result)
  }

  private func fewestActions(for finding: Finding, progress: (Int) -> Void) throws -> (
    [UInt8], ShrinkResult
  ) {
    let (script, result) = try shrink(finding, progress: progress)
    return (try script.asLog(madeFrom: Log(job.log, in: runner.context), isShrunk: true), result)
  }

  private func cutPayloads(of log: inout [UInt8], _ result: inout ShrinkResult) throws {
    let whole = log
    log = Array(
      try EditJudge(of: session(of: whole)).edited { stillFails in
        let records = try Draft.records(in: whole)
        try PayloadCutter.cut(records, stillFails: stillFails)
        return Draft.log(of: records)
      }.utf8)
    // With less in the payloads, an action may have become needless.
    guard log != whole else { return }
    let again = try session(of: log)
    guard let finding = again.search.finding else { return }
    let (fewer, kept) = try again.fewestActions(for: finding) { _ in }
    let firstActionLine = 2
    (log, result.keptLines) = (fewer, kept.keptLines.map { result.keptLines[$0 - firstActionLine] })
    result.isMinimal = kept.isMinimal
  }

  private func session(of log: [UInt8]) throws -> ShrinkSession {
    try ShrinkSession(
      of: LogReference(.text(String(decoding: log, as: UTF8.self))), for: job.query, with: runner)
  }
}

/// A log's actions and checkpoints, in the order of its file.
final class LogSource: ActionSource {
  private let headerCaveats: [Caveat]
  private let needsTimes: Bool

  init(_ log: Log) {
    let isRedacted = log.opening?.header.isRedacted == true
    let switchedOffCount = log.switchedOffCount ?? 0
    headerCaveats =
      (isRedacted ? [.redacted] : [])
      + (switchedOffCount > 0 ? [.switchedOff(count: switchedOffCount)] : [])
      + (log.opening?.isLaterPart == true ? [.laterPart(after: log.opening?.header.after)] : [])
    needsTimes = log.feature.usesContext
    super.init(reading: log.makeReader())
    if isRedacted { log.warn(LogProblem(.redacted, file: log.name, line: log.opening?.line)) }
  }

  override var caveats: [Caveat] { headerCaveats + reader.omissions.caveats }

  override func next() throws -> LogReader.Event? {
    let event = try reader.next()
    if needsTimes, reader.latest.envelope.time == nil, case .action = event {
      reader.warnOnce(LogProblem(.missingTime, file: reader.fileName, line: reader.latest.line))
    }
    return event
  }
}

extension LogReader.Omissions {
  fileprivate var caveats: [Caveat] {
    let all: [Caveat?] = [
      skippedCounts.isEmpty ? nil : .skipped(skippedCounts),
      startUpCounts.isEmpty ? nil : .startUp(startUpCounts),
      standInTypes.isEmpty ? nil : .standIns(standInTypes.sorted()),
      maskedPaths.isEmpty ? nil : .masked(maskedPaths.sorted()),
      badCount > 0 ? .badRecords(count: badCount) : nil,
      stoppedLine.map(Caveat.stopped), cutOffLine.map(Caveat.cutOff),
    ]
    return gaps.prefix(20).map(Caveat.gap) + all.compactMap { $0 }
  }
}

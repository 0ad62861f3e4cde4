/// A log's actions and checkpoints, in the order of its file.
final class LogSource: ActionSource {
  private struct Progress {
    var count: Int = 0
    var stamp: Stamp = Stamp()
  }

  private let reader: LogReader
  private let headerCaveats: [Caveat]
  private let needsTimes: Bool
  @exclusivity(unchecked) private var progress: Progress = Progress()

  init(_ log: Log) {
    reader = log.makeReader()
    let isRedacted = log.header?.isRedacted == true
    let switchedOffCount = log.switchedOffCount ?? 0
    headerCaveats =
      (isRedacted ? [.redacted] : [])
      + (switchedOffCount > 0 ? [.switchedOff(count: switchedOffCount)] : [])
      + (log.header?.isLaterPart == true ? [.laterPart(after: log.header?.after)] : [])
    needsTimes = log.feature.usesContext
    if isRedacted { log.warn(LogProblem(.redacted, file: log.name, line: log.header?.line)) }
  }

  var caveats: [Caveat] { headerCaveats + reader.omissions.caveats }

  func next() throws -> SourceEvent? {
    switch try reader.next() {
    case .action(let action, let record):
      if needsTimes, record.time == nil {
        reader.warnOnce(LogProblem(.missingTime, file: reader.fileName, line: record.line))
      }
      return .action(action, Self.advance(&progress, to: record))
    case .checkpoint(let record):
      return .checkpoint(line: record.line, in: reader)
    case .gap(let record):
      return .gap(Self.advance(&progress, to: record), in: reader)
    case nil:
      return nil
    }
  }

  func releaseAction() {
    reader.releaseAction()
  }

  private static func advance(_ progress: inout Progress, to record: Record) -> Stamp {
    progress.count &+= 1
    progress.stamp = progress.stamp.next(for: record, number: progress.count)
    return progress.stamp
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

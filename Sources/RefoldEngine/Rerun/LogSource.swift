/// A log's actions and checkpoints, in the order of its file.
final class LogSource: ActionSource {
  private let log: Log
  private let needsTimes: Bool
  @exclusivity(unchecked) private var isAtEnd: Bool = false

  init(_ log: Log, _ options: Pass.Options) throws {
    let types = options.divergences == .unseen ? nil : try log.opening?.types()
    self.log = log
    needsTimes = try log.feature.usesContext
    super.init(reading: log.makeReader(teaching: types))
    if let types, let opening = log.opening {
      follower = try StateFollower(of: opening, knowing: types, in: reader)
    }
    log.warnIfRedacted()
  }

  override var caveats: [Caveat] {
    let unfinished =
      log.input.isBeingWritten || !isAtEnd
      ? nil : reader.unfinishedLine.map(Caveat.unfinishedAction)
    return log.headerCaveats + reader.omissions.caveats + (unfinished.map { [$0] } ?? [])
  }

  override func next() throws -> LogReader.Event? {
    let event = try reader.next()
    if case nil = event { isAtEnd = true }
    if needsTimes, reader.latest.envelope.time == nil, case .action = event {
      reader.warnOnce(LogProblem(.missingTime, file: reader.fileName, line: reader.latest.line))
    }
    return event
  }
}

extension Log {
  var headerCaveats: [Caveat] {
    let all: [Caveat?] = [
      opening?.header.isRedacted == true ? .redacted : nil,
      switchedOffCount.flatMap { $0 > 0 ? .switchedOff(count: $0) : nil },
      opening?.isLaterPart == true ? .laterPart(after: opening?.header.after) : nil,
    ]
    return all.compactMap { $0 }
  }

  func warnIfRedacted() {
    if opening?.header.isRedacted == true {
      warn(LogProblem(.redacted, file: name, line: opening?.line))
    }
  }
}

extension LogReader.Omissions {
  var caveats: [Caveat] {
    let all: [Caveat?] = [
      skippedCounts.isEmpty ? nil : .skipped(skippedCounts),
      startUpCounts.isEmpty ? nil : .startUp(startUpCounts),
      standInTypes.isEmpty ? nil : .standIns(standInTypes.sorted()),
      maskedPaths.isEmpty ? nil : .masked(maskedPaths.sorted()),
      badCount > 0 ? .badRecords(count: badCount) : nil,
      overlapLines.isEmpty ? nil : .overlaps(lines: overlapLines),
      stoppedLine.map(Caveat.stopped), cutOffLine.map(Caveat.cutOff),
    ]
    return gaps.prefix(20).map(Caveat.gap) + all.compactMap { $0 }
  }
}

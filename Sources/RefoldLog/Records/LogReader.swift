/// Streams a log's actions and checkpoints in order, and checks how its records follow each other.
@usableFromInline
package final class LogReader {
  package struct Options {
    /// Goes on past a bad record, with a warning.
    package var skipsBadRecords: Bool = false
    /// Whether the state is given, so that `seq` may start anywhere.
    package var startsMidway: Bool = false
    /// For records picked out of a log: no `seq` is checked, and none need be there.
    package var isExcerpt: Bool = false
    package var usesThreads: Bool = true
    /// Learns the types that the records describe.
    package var types: DescribedTypes?
    package var warn: (LogProblem) -> Void = { _ in }
    /// Called before each batch of records, with the number of bytes read so far.
    package var willRead: (Int) throws -> Void = { _ in }

    package init() {}
  }

  /// Its record is kept apart, as `latest`, so that an event fits in registers.
  package enum Event {
    /// The action is valid until the next one, or until it is released.
    case action(Slot)
    case checkpoint
    /// What the latest action did, in the app.
    case ending
    /// A step in which the app's state changed with no action.
    case noAction
    /// The header of a part that follows missing actions, whose state stands for what they did.
    case gap

    package var isStep: Bool {
      switch self {
      case .action, .noAction, .gap: true
      case .checkpoint, .ending: false
      }
    }
  }

  /// What the log so far has had in it other than actions and checkpoints.
  package struct Omissions {
    /// The records for which the user's `decode` returned nil, by what they call themselves.
    package var skippedCounts: [String: Int] = [:]
    /// The store's own start-up actions, by their names.
    package var startUpCounts: [String: Int] = [:]
    /// The types of the errors that were replaced by stand-ins.
    package var standInTypes: Set<String> = []
    package var maskedPaths: Set<String> = []
    /// The parts of the state that the recorder did not read.
    package var unrecorded: Set<Obstacle> = []
    /// The lines of the gaps, each with how many actions it cost.
    package var gaps: [(line: Int, count: Int)] = []
    package var badCount: Int = 0
    package var cutOffLine: Int?
    package var stoppedLine: Int?
    /// The first few records of steps that overlap others.
    package var overlapLines: [Int] = []

    package init() {}
  }

  /// How many skipped types, stand-in types or masked paths are kept by name.
  private static let mostOmissionNames: Int = 50

  package let fileName: String
  /// That of the latest event.
  @inlinable package var latest: Record { record }
  @usableFromInline @exclusivity(unchecked) private(set) var record: Record = Record(
    kind: .raw, line: 0)
  @exclusivity(unchecked) package private(set) var omissions: Omissions = Omissions()
  /// The line of the last record so far, if that is an action whose end the recorder has promised.
  @exclusivity(unchecked) package private(set) var unfinishedLine: Int?

  private let options: Options
  private let pipeline: BatchPipeline
  @exclusivity(unchecked) private var batch: RecordBatch
  @exclusivity(unchecked) private var index: Int = 0
  @exclusivity(unchecked) private var warningIndex: Int = 0
  @exclusivity(unchecked) private var lastSequenceNumber: Int?
  @exclusivity(unchecked) private var hasActions: Bool = false
  private var batchOfLatestAction: RecordBatch?
  private var firstPart: LogHeader?
  /// What to say of a header of format 1, unless the next action shows that it continues the log.
  @exclusivity(unchecked) private var doubtedHeader: (any Error)?
  private var batchCount: Int = 0
  private var warned: Set<Substring> = []

  package init(_ scanner: RecordScanner, format: ActionFormat, options: Options) {
    self.fileName = scanner.fileName
    self.options = options
    self.pipeline = BatchPipeline(
      scanner: scanner, format: format, usesThreads: options.usesThreads)
    self.batch = RecordBatch(fileName: scanner.fileName)
  }

  package func next() throws -> Event? {
    while true {
      if index == batch.records.count {
        guard try loadBatch() else { return nil }
        continue
      }
      record = batch.records[index]
      if warningIndex < batch.warnings.count { passOnWarnings() }
      index &+= 1
      unfinishedLine = record.isReducing ? record.line : nil
      if record.describesTypes { try learnTypes() }
      switch record.kind {
      case .action:
        try checkSequence()
        hasActions = true
        if record.hidesParts { noteMaskedPaths() }
        return .action(batch.action(in: record))
      case .ending:
        noteChanges()
        if try isCheckpointInPlace() { return .ending }
      case .noAction:
        try checkSequence()
        hasActions = true
        noteChanges()
        return .noAction
      case .checkpoint:
        noteWhatIsHidden()
        if try isCheckpointInPlace() { return .checkpoint }
      case .header:
        noteWhatIsHidden()
        try learnTypes()
        if let event = try readHeader() { return event }
      default:
        try passOverRecord()
      }
    }
  }

  /// The record of the latest event. It is valid until the next.
  package var latestJSON: JSONNode { batch.root(of: record) }

  /// The problem at its place in that record.
  package func problem(_ misfit: Misfit) -> LogProblem { batch.problem(misfit, in: record) }

  /// Destroys the action that was the latest event.
  package func releaseAction() {
    batch.actions?.destroy(through: record.detail)
  }

  /// The state in the checkpoint or the gap that was the latest event.
  package func checkpointState() throws -> JSONDocument {
    try batch.state(in: record)
  }

  /// Throws the problem, or with `skipsBadRecords` warns of it and counts it.
  package func reject(_ problem: LogProblem) throws {
    guard options.skipsBadRecords else { throw problem }
    omissions.badCount += 1
    options.warn(problem)
  }

  /// Warns, unless a like warning was given before.
  package func warnOnce(_ problem: LogProblem) {
    var subject = Substring(problem.cause)
    if case .unreadKey(let path) = problem.fault { subject = path.split(separator: ".").last ?? "" }
    if case .standIn(let type, _) = problem.fault {
      guard omissions.standInTypes.count < Self.mostOmissionNames else { return }
      omissions.standInTypes.insert(type)
      subject = type[...]
    }
    if warned.insert(subject).inserted { options.warn(problem) }
  }

  private func loadBatch() throws -> Bool {
    try options.willRead(record.offset)
    var finished: RecordBatch? = batch
    if batch.actions?.isEmpty == false { swap(&finished, &batchOfLatestAction) }
    batch = RecordBatch(fileName: fileName)
    index = 0
    warningIndex = 0
    guard let next = pipeline.next(recycling: finished) else {
      guard hasActions || options.isExcerpt else {
        throw LogProblem(.noActions(skipped: omissions.skippedCounts.keys.sorted()), file: fileName)
      }
      return false
    }
    batch = next
    batchCount += 1
    return true
  }

  private func passOnWarnings() {
    while warningIndex < batch.warnings.count, batch.warnings[warningIndex].record == index {
      warnOnce(batch.warnings[warningIndex].problem)
      warningIndex += 1
    }
  }

  private func passOverRecord() throws {
    switch record.kind {
    case .skipped:
      try checkSequence()
      countSkipped(batch.root(of: record).recordType)
    case .startUp:
      try checkSequence()
      omissions.startUpCounts[batch.root(of: record).storeStartUpName ?? "", default: 0] += 1
    case .error:
      try reject(batch.problems[record.detail])
      lastSequenceNumber = record.envelope.sequenceNumber ?? lastSequenceNumber.map { $0 + 1 }
    case .warning:
      let problem = batch.problems[record.detail]
      if problem.fault == .cutOff { omissions.cutOffLine = problem.line }
      if case .stopped = problem.fault { omissions.stoppedLine = problem.line }

      options.warn(problem)
    default:
      throw batch.problems[record.detail]
    }
  }

  /// A later header must begin the next part of the same session. Any other is never skipped: what
  /// follows would be folded into the wrong state.
  private func readHeader() throws -> Event? {
    let refusal = batch.problem(.secondHeader, in: record)
    guard let header = try? batch.header(in: record) else { throw refusal }
    guard !options.isExcerpt else { return header.hasState ? .gap : nil }
    if batchCount == 1, index == 1 {
      firstPart = header
      return nil
    }
    guard let firstPart, header.mayContinue(firstPart) else { throw refusal }
    guard let after = header.after else {
      doubtedHeader = refusal
      return nil
    }
    let last = lastSequenceNumber ?? firstPart.after ?? 0
    if after == last, header.lostCount == nil { return .checkpoint }
    guard after > last || header.lostCount != nil else {
      throw batch.problem(.gap(expected: last + 1, found: after + 1), in: record)
    }
    omissions.gaps.append((record.line, max(after - last, header.lostCount ?? 0)))
    // A shrunk log has numbered its actions anew.
    (lastSequenceNumber, hasActions) = (nil, true)
    record.envelope.seed = 0
    return .gap
  }

  private func learnTypes() throws {
    do {
      try options.types?.add(from: latestJSON)
    } catch {
      try reject(problem(error))
    }
  }

  private func noteChanges() {
    if record.hidesParts { noteWhatIsHidden() }
    if record.overlaps, omissions.overlapLines.count < Self.mostOmissionNames {
      omissions.overlapLines.append(record.line)
    }
  }

  private func noteMaskedPaths() {
    if omissions.maskedPaths.count < Self.mostOmissionNames {
      omissions.maskedPaths.formUnion(latestJSON.maskedPaths)
    }
  }

  /// For a record that has a state or its changes.
  private func noteWhatIsHidden() {
    noteMaskedPaths()
    if omissions.unrecorded.count < Self.mostOmissionNames {
      omissions.unrecorded.formUnion(latestJSON.obstacles)
    }
  }

  private func countSkipped(_ type: String) {
    let hasRoom =
      omissions.skippedCounts[type] != nil || omissions.skippedCounts.count < Self.mostOmissionNames
    omissions.skippedCounts[hasRoom ? type : "others", default: 0] += 1
  }

  private func checkSequence() throws {
    if doubtedHeader != nil { try settleDoubtedHeader() }
    guard let found = record.envelope.sequenceNumber else { return }
    defer { lastSequenceNumber = found }
    if found &- 1 != lastSequenceNumber, !options.isExcerpt { try reportGap(before: found) }
  }

  private func settleDoubtedHeader() throws {
    guard let refusal = doubtedHeader.take() else { return }
    guard let last = lastSequenceNumber, record.envelope.sequenceNumber == last + 1 else {
      throw refusal
    }
  }

  private func reportGap(before found: Int) throws {
    if let last = lastSequenceNumber {
      try reject(batch.problem(.gap(expected: last + 1, found: found), in: record))
    } else if found > 1 + omissions.badCount, !options.startsMidway, !hasActions {
      try reject(batch.problem(.missingBeginning(firstSequenceNumber: found), in: record))
    }
  }

  private func isCheckpointInPlace() throws -> Bool {
    guard let last = lastSequenceNumber, let after = record.envelope.sequenceNumber, after != last
    else {
      return true
    }
    let fault = Fault.misplacedCheckpoint(after: after, lastSequenceNumber: last)
    try reject(batch.problem(fault, in: record))
    return false
  }
}

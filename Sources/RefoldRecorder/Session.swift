/// The files of one recording. Only one thread at a time may use it.
final class Session {
  struct Settings {
    /// What every part's header has.
    let header: LogHeader
    let sizeCap: Int?
    let folderCap: Int?
  }

  enum Body {
    case action(WrittenValue)
    case unencodable(String)
  }

  /// The state that an action meets, with the time that it took to write; `nil` if there is none.
  typealias OfferedState = (value: WrittenValue?, nanoseconds: Int)

  private(set) var urls: [URL] = []
  /// Waiting to be passed on, outside the lock.
  private var failures: [RecorderFailure] = []

  private let settings: Settings
  private let folder: LogFolder
  private let name: String
  private let record: ByteBuffer = ByteBuffer()
  private var budget: CheckpointBudget
  /// `nil` during an outage. An empty one still needs its header, which waits for the first state.
  private var file: File?
  private var size: Int = 0
  private var sizeSincePruning: Int = 0
  private var partCount: Int = 0
  private var actionsInFile: Int = 0
  private var sequenceNumber: Int = 0
  /// How many actions the outage has cost so far.
  private var lostCount: Int = 0
  private var startingState: WrittenValue?
  private var hasWrittenState: Bool = false
  private var isOver: Bool = false
  private var isOutageReported: Bool = false
  /// During an outage, when the latest try began and when the next may.
  private var lastTry: Int = 0
  private var nextTry: Int = 0

  init(_ settings: Settings, in folder: LogFolder, budget: CheckpointBudget, startedAt start: Date)
  {
    self.settings = settings
    self.folder = folder
    self.budget = budget
    self.name = folder.nameForSession(startedAt: start)
  }

  func begin(from state: WrittenValue?) {
    startingState = state
    attempt {
      try openFile()
      if state != nil { try writeHeader(with: nil) }
    }
  }

  func takeFailures() -> [RecorderFailure] {
    defer { failures = [] }
    return failures
  }

  func end() {
    isOver = true
  }

  /// Whether `append` has a use for the state. Call it first: it also finds out how the file stands.
  func needsState() -> Bool {
    if let open = file, !LogFolder.exists(open.path) {
      failures.append(.fileDeleted(path: open.path))
      file = nil
    }
    if isOver { return false }
    if file == nil, !reopens() { return false }
    guard size == 0 else { return isFull || budget.isDue(afterStep: sequenceNumber) }
    return sequenceNumber > 0 || (startingState == nil && budget.isAutomatic)
  }

  func append(_ body: Body, in envelope: Envelope, meeting state: OfferedState?) {
    guard !isOver else { return }
    var isWritten = false
    attempt {
      guard file != nil, try prepare(with: state) else { return }
      var envelope = envelope
      envelope.sequenceNumber = sequenceNumber + 1
      try write { log in
        switch body {
        case .action(let action): log.write(action: action, in: envelope)
        case .unencodable(let cause):
          envelope.seed = nil
          log.write(.unencodable, because: cause, in: envelope)
        }
      }
      budget.earn(forRecordOfSize: record.count)
      actionsInFile += 1
      isWritten = true
    }
    sequenceNumber += 1
    if !isWritten { lostCount += 1 }
  }

  func appendCheckpoint(_ state: WrittenValue) {
    guard !isOver, file != nil, size > 0 || sequenceNumber == 0 else { return }
    attempt {
      if size == 0 { try writeHeader(with: nil) }
      try write(checkpoint: state)
      budget.spend(size: record.count, nanoseconds: 0, afterStep: sequenceNumber)
    }
  }

  /// A file must hold more than its states, or a large state would begin one at every action.
  private var isFull: Bool {
    let cap = min(settings.sizeCap ?? .max, settings.folderCap.map { $0 / 4 } ?? .max)
    return actionsInFile > 0 && size >= max(cap, 2 * budget.lastSize)
  }

  /// Writes whatever must come before the next action. Returns false if that action cannot be written.
  private func prepare(with offer: OfferedState?) throws -> Bool {
    guard let offer else {
      if size == 0, sequenceNumber == 0 { try writeHeader(with: nil) }
      return size > 0
    }
    let start = Stopwatch.now
    let mustRotate = size > 0 && isFull
    defer {
      budget.spend(
        size: offer.value?.json.utf8.count ?? 0,
        nanoseconds: offer.nanoseconds + Stopwatch.now - start,
        afterStep: sequenceNumber)
    }
    guard let state = offer.value else { return try prepareWithoutState() }
    if let cap = settings.sizeCap, state.json.utf8.count > cap {
      failures.append(.optionHasNoEffect(name: "sizeCap", cause: "the state alone is larger"))
    }
    if mustRotate { try openFile() }
    if size == 0 { try writeHeader(with: state) } else { try write(checkpoint: state) }
    return true
  }

  private func prepareWithoutState() throws -> Bool {
    if size == 0 {
      // After an outage, actions with no state before them would replay wrongly.
      if sequenceNumber == 0 { try writeHeader(with: nil) } else { discardEmptyFile() }
      isOver = size == 0 && !hasWrittenState
      return size > 0
    }
    if budget.interval != nil {
      failures.append(
        .optionHasNoEffect(
          name: "checkpointInterval",
          cause: "there is no state to write; pass it to record(_:state:)"))
    }
    guard size >= min(settings.sizeCap ?? .max, settings.folderCap ?? .max) else { return true }
    try write {
      $0.write(
        .stopped, because: "it reached its size cap",
        in: Envelope(sequenceNumber: sequenceNumber + 1))
    }
    failures.append(.sizeCapReached)
    isOver = true
    return false
  }

  /// Tries for a file that takes a byte, which is far quicker than writing the state in vain.
  private func reopens() -> Bool {
    guard Stopwatch.now >= nextTry else { return false }
    lastTry = Stopwatch.now
    attempt {
      try openFile()
      try file?.truncate(to: budget.lastSize)
      try file?.write("\n")
      try file?.truncate(to: 0)
    }
    return file != nil
  }

  private func attempt(_ body: () throws -> Void) {
    do {
      try body()
    } catch {
      // Takes back any part of a record.
      try? file?.truncate(to: size)
      if size == 0 { discardEmptyFile() }
      file = nil
      // Trying may take a thousandth of the app's time.
      if isOutageReported {
        nextTry = Stopwatch.now + min(1000 * (Stopwatch.now - lastTry), 60_000_000_000)
      }
      if !isOutageReported {
        failures.append(.cannotWrite(error as? FileError ?? FileError(path: folder.url.path)))
      }
      isOutageReported = true
    }
  }

  private func openFile() throws {
    file = nil
    let created = try folder.createFile(
      feature: settings.header.feature ?? "", session: name, part: partCount + 1)
    (file, size, actionsInFile) = (created, 0, 0)
    partCount += 1
    urls.append(URL(fileURLWithPath: created.path))
    prune()
  }

  private func discardEmptyFile() {
    guard let empty = file.take() else { return }
    LogFolder.delete(empty)
    urls.removeLast()
    partCount -= 1
  }

  /// Leaves room for what is written before the next time.
  private func prune() {
    guard let cap = settings.folderCap, let file else { return }
    folder.prune(
      toSize: cap - cap / 8 - budget.lastSize, keeping: file,
      sparesOlderFormats: cap == LogFolder.usualCap)
    forgetDeletedFiles()
    sizeSincePruning = 0
  }

  private func writeHeader(with offered: WrittenValue?) throws {
    let given = sequenceNumber == 0 ? startingState : nil
    var header = settings.header
    header.session = name
    header.after = sequenceNumber > 0 ? sequenceNumber : nil
    header.lostCount = lostCount > 0 ? lostCount : nil
    header.isStateAutomatic = sequenceNumber == 0 && given == nil && offered != nil
    try write { $0.write(header, state: given ?? offered) }
    if sequenceNumber > 0 { forgetDeletedFiles() }
    hasWrittenState = hasWrittenState || given != nil || offered != nil
    lostCount = 0
    isOutageReported = false
  }

  /// Never leaves none, since callers take the first.
  private func forgetDeletedFiles() {
    guard size > 0 else { return }
    urls = Array(urls.dropLast().drop { !LogFolder.exists($0.path) }) + urls.suffix(1)
  }

  private func write(checkpoint state: WrittenValue) throws {
    hasWrittenState = true
    try write { $0.write(checkpoint: state, after: sequenceNumber) }
  }

  /// One write per record, so that a killed app leaves whole records.
  private func write(record writeRecord: (LogWriter) -> Void) throws {
    guard let file else { return }
    record.truncate(to: 0)
    writeRecord(LogWriter(to: record))
    try file.write(record.bytes)
    size += record.count
    sizeSincePruning += record.count
    if let cap = settings.folderCap, sizeSincePruning >= cap / 8 { prune() }
  }
}

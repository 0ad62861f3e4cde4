/// The files of one recording: its parts, their caps, and outages. Only one thread at a time may use it.
final class SessionFiles {
  let name: String
  private(set) var urls: [URL] = []
  /// Waiting to be passed on, outside the lock.
  var failures: [RecorderFailure] = []
  /// What the latest header took, with its state and its types.
  private var headerSize: Int = 0
  private let sizeCap: Int?
  private let folderCap: Int?
  private let feature: String
  private let folder: LogFolder
  private let record: ByteBuffer = ByteBuffer()
  /// `nil` during an outage.
  private var file: File?
  private var size: Int = 0
  private var sizeSincePruning: Int = 0
  private var partCount: Int = 0
  /// Whether the file ends in a promise of another record.
  private var endsInPromise: Bool = false
  private var isOutageReported: Bool = false
  /// During an outage, when the latest try began and when the next may.
  private var lastTry: Int = 0
  private var nextTry: Int = 0

  init(in folder: LogFolder, feature: String, sizeCap: Int?, folderCap: Int?, startedAt start: Date)
  {
    self.folder = folder
    self.feature = feature
    self.sizeCap = sizeCap
    self.folderCap = folderCap
    self.name = folder.nameForSession(startedAt: start)
  }

  var isOpen: Bool { file != nil }

  /// Whether the file still needs its header, which waits for the first state.
  var isEmpty: Bool { size == 0 }

  /// A file must hold more than its header, or a large state would begin one at every action.
  var isFull: Bool {
    size >= max(min(sizeCap ?? .max, folderCap.map { $0 / 4 } ?? .max), 2 * headerSize)
  }

  /// Whether a file that cannot be followed by another must end.
  var isAtLimit: Bool { size >= min(sizeCap ?? .max, folderCap ?? .max) }

  func moveFailures(to others: inout [RecorderFailure]) {
    if failures.isEmpty { return }
    others += failures
    failures = []
  }

  /// Finds out whether the file is still there, and during an outage tries for another.
  func ensureOpen() -> Bool {
    if let open = file, !LogFolder.exists(open.path) {
      failures.append(.fileDeleted(path: open.path))
      file = nil
    }
    guard file == nil, Stopwatch.now >= nextTry else { return isOpen }
    lastTry = Stopwatch.now
    // A file that takes one byte, far in, is much quicker to find than one that takes the state.
    attempt {
      try beginPart()
      try file?.truncate(to: headerSize)
      try file?.write("\n")
      try file?.truncate(to: 0)
    }
    return isOpen
  }

  /// Runs some writes. If one fails, the file ends at its last whole record, and an outage begins.
  func attempt(_ body: () throws -> Void) {
    do {
      try body()
    } catch {
      try? file?.truncate(to: size)
      // A reader would take the missing record for a crash.
      if endsInPromise {
        file?.overwrite(at: size - LogWriter.retraction.utf8.count, with: LogWriter.retraction)
      }
      if isEmpty { discardEmptyFile() }
      file = nil
      if isOutageReported {
        // Trying may take a thousandth of the app's time.
        nextTry = Stopwatch.now + min(1000 * (Stopwatch.now - lastTry), 60_000_000_000)
      } else {
        failures.append(.cannotWrite(error as? FileError ?? FileError(path: folder.url.path)))
      }
      isOutageReported = true
    }
  }

  func beginPart() throws {
    file = nil
    let created = try folder.createFile(feature: feature, session: name, part: partCount + 1)
    (file, size, endsInPromise) = (created, 0, false)
    partCount += 1
    urls.append(URL(fileURLWithPath: created.path))
    prune()
  }

  /// Takes back all that the file has.
  func empty() throws {
    (size, endsInPromise) = (0, false)
    try file?.truncate(to: 0)
  }

  func discardEmptyFile() {
    guard let empty = file.take() else { return }
    LogFolder.delete(empty)
    urls.removeLast()
    partCount -= 1
  }

  /// One write per record, so that a killed app leaves whole records.
  func write(promisingAnother: Bool = false, _ writeRecord: (LogWriter) -> Void) throws {
    guard let file else { return }
    let isFirst = isEmpty
    record.truncate(to: 0)
    writeRecord(LogWriter(to: record))
    if isFirst { headerSize = record.count }
    try file.write(record.bytes)
    size += record.count
    sizeSincePruning += record.count
    (endsInPromise, isOutageReported) = (promisingAnother, false)
    if isFirst { forgetDeletedFiles() }
    if isFirst, size > sizeCap ?? .max {
      failures.append(
        .optionHasNoEffect(name: "sizeCap", cause: "the state alone is larger, with its types"))
    }
    if let folderCap, sizeSincePruning >= folderCap / 8 { prune() }
  }

  /// Leaves room for what is written before the next time.
  private func prune() {
    guard let cap = folderCap, let file else { return }
    folder.prune(
      toSize: cap - cap / 8 - headerSize, keeping: file,
      sparesOlderFormats: cap == LogFolder.usualCap)
    forgetDeletedFiles()
    sizeSincePruning = 0
  }

  /// Never leaves none, since callers take the first.
  private func forgetDeletedFiles() {
    if isEmpty { return }
    urls = Array(urls.dropLast().drop { !LogFolder.exists($0.path) }) + urls.suffix(1)
  }
}

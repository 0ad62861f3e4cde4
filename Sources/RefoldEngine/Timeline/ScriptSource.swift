/// Walks a script's entries in order.
struct ScriptCursor {
  private let index: InputWindow
  private var pieces: ArraySlice<Script.Piece>
  private var run: Range<Int> = 0..<0

  init(_ script: Script, after step: Int = 0, in context: JobContext) {
    index = InputWindow(on: context[script.index])
    pieces = script.pieces(in: step..<script.count)[...]
  }

  /// The next entry, with its record if the log does not hold that.
  mutating func next() throws -> (entry: Script.Entry, addedJSON: String?)? {
    while run.isEmpty {
      switch pieces.popFirst() {
      case .recorded(let range): run = range
      case .added(let addition): return (addition.entry, addition.json)
      case nil: return nil
      }
    }
    let size = MemoryLayout<Script.Entry>.size
    return (
      try index.bytes(at: run.removeFirst() * size, count: size).load(as: Script.Entry.self), nil
    )
  }
}

/// A script's actions. Each is decoded afresh from its record, since a reducer may mutate a payload.
final class ScriptSource: ActionSource {
  /// Shorter scripts are over before other threads could help.
  private static let fewestForThreads: Int = 20_000

  private var cursor: ScriptCursor
  private var latestStamp: Stamp = Stamp()

  init(_ script: Script, after step: Int, of log: Log) {
    var options = LogReader.Options()
    options.isExcerpt = true
    options.usesThreads = script.count - step >= Self.fewestForThreads
    let records = ScriptRecords(ScriptCursor(script, after: step, in: log.context), of: log)
    let scanner = RecordScanner(records, fileName: log.name, batchSize: 1 << 14)
    cursor = ScriptCursor(script, after: step, in: log.context)
    super.init(reading: LogReader(scanner, format: log.format, options: options))
  }

  override func next() throws -> LogReader.Event? {
    guard let event = try reader.next(), let (entry, _) = try cursor.next() else { return nil }
    latestStamp = entry.stamp
    return event.isStep ? event : nil
  }

  override func advance(_ stamp: inout Stamp, toStep _: Int) {
    stamp = latestStamp
  }
}

/// The records of a script's actions, as they were written.
final class ScriptRecords: ByteSource {
  private let log: InputWindow
  private var cursor: ScriptCursor

  init(_ cursor: ScriptCursor, of log: Log) {
    self.log = InputWindow(on: log.input)
    self.cursor = cursor
  }

  /// Appends the next record and a line end; `nil` if there is none.
  func readRecord(into buffer: ByteBuffer) throws -> Script.Entry? {
    guard let (entry, addedJSON) = try cursor.next() else { return nil }
    if let addedJSON {
      buffer.append(verbatim: addedJSON)
    } else {
      buffer.append(try log.bytes(at: entry.offset, count: entry.length))
    }
    buffer.append("\n")
    return entry
  }

  /// Only whole records are appended, so there may be a few more bytes than were asked for.
  func read(into buffer: ByteBuffer, upTo count: Int) throws -> Int {
    let start = buffer.count
    while buffer.count - start < count, try readRecord(into: buffer) != nil {}
    return buffer.count - start
  }
}

extension Log {
  func rerun(_ script: Script, _ options: Pass.Options, resuming bookmark: Bookmark? = nil) throws
    -> Rerun
  {
    let actions = ScriptSource(script, after: bookmark?.stepNumber ?? 0, of: self)
    return try Rerun(of: actions, in: self, options, resuming: bookmark)
  }
}

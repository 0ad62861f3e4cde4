/// The files of one recording, and the lock that keeps their records whole and in order.
final class LogFiles: @unchecked Sendable {
  struct Header {
    let feature: String
    let appVersion: String?
    let isRedacted: Bool
  }

  struct Limits {
    let checkpointInterval: Int?
    let sizeCap: Int?
  }

  enum Body {
    case action([UInt8])
    case unencodable(String)
  }

  enum GivenState {
    case notAsked
    case unavailable
    case encoded([UInt8])
  }

  enum AppendResult {
    case done
    /// Nothing was written. Append again, with the state.
    case needsState
    case failed(RecorderFailure)
  }

  private let monitor: Monitor = Monitor()
  private let directory: URL
  private let header: Header
  private let baseName: String
  /// `nil` once recording has stopped. It never resumes: a log with a hole would replay wrongly.
  private var file: File?
  private var size: Int = 0
  private var written: [URL] = []
  private var sequenceNumber: Int = 0
  private var firstInFile: Int = 0
  private var lastCheckpoint: Int = 0

  init(in directory: URL, header: Header, startedAt start: Date) {
    self.directory = directory
    self.header = header
    let name = header.feature.map { $0.isLetter || $0.isNumber ? $0 : "-" }
    let time = Stamp(start).time.prefix(19).filter { $0.isLetter || $0.isNumber }
    self.baseName = "\(String(name))-\(time)Z-\(UUID().uuidString.prefix(8).lowercased())"
  }

  var urls: [URL] { monitor.locked { written } }

  func begin(state: [UInt8]?) -> RecorderFailure? {
    stoppingOnError { try openFile(state: state) }
  }

  func appendCheckpoint(_ state: [UInt8]) -> RecorderFailure? {
    stoppingOnError { try write(checkpoint: state) }
  }

  func append(_ body: Body, stamp: Stamp, state: GivenState, limits: Limits) -> AppendResult {
    var result = AppendResult.done
    let failure = stoppingOnError {
      guard file != nil else { return }
      let isFull = size >= limits.sizeCap ?? .max && sequenceNumber > firstInFile
      let isCheckpointDue =
        sequenceNumber - lastCheckpoint >= max(1, limits.checkpointInterval ?? .max)
      switch state {
      case .notAsked where isFull || isCheckpointDue:
        result = .needsState
        return
      case .encoded(let state) where isFull || isCheckpointDue:
        try write(checkpoint: state)
        if isFull { try openFile(state: state) }
      case .unavailable where isFull:
        try write("{\"seq\":\(sequenceNumber + 1),\"stopped\":\"it reached its size cap\"")
        file = nil
        result = .failed(.sizeCapReached)
        return
      default:
        if isCheckpointDue { lastCheckpoint = sequenceNumber }
      }
      sequenceNumber += 1
      let start = "{\"seq\":\(sequenceNumber),\"time\":\"\(stamp.time)\""
      switch body {
      case .action(let json): try write("\(start),\"seed\":\(stamp.seed),\"action\":", json)
      case .unencodable(let cause):
        try write("\(start),\"unencodable\":\(JSONValue.string(cause).text)")
      }
    }
    return failure.map(AppendResult.failed) ?? result
  }

  private func stoppingOnError(_ body: () throws -> Void) -> RecorderFailure? {
    monitor.locked {
      do {
        try body()
        return nil
      } catch {
        // Takes back any part of a record.
        try? file?.truncate(to: size)
        file = nil
        return .cannotWrite(error as? FileError ?? FileError(path: directory.path))
      }
    }
  }

  private func openFile(state: [UInt8]?) throws {
    // If this fails, so does creating the file, with a plainer error.
    try? FileManager.default.createDirectory(at: directory, withIntermediateDirectories: true)
    let part = written.isEmpty ? "" : "_\(String(10001 + written.count).dropFirst())"
    let url = directory.appendingPathComponent("\(baseName)\(part).ndjson")
    file = try File(url.path, flags: O_WRONLY | O_CREAT | O_EXCL, mode: 0o600)
    written.append(url)
    (size, firstInFile) = (0, sequenceNumber)
    var text =
      "{\"refold\":\(LogFormat.version),\"feature\":\(JSONValue.string(header.feature).text)"
    if let version = header.appVersion {
      text += ",\"appVersion\":\(JSONValue.string(version).text)"
    }
    if header.isRedacted { text += ",\"redacted\":true" }
    try write(state == nil ? text : text + ",\"state\":", state ?? [])
  }

  private func write(checkpoint state: [UInt8]) throws {
    lastCheckpoint = sequenceNumber
    try write("{\"seq\":\(sequenceNumber),\"state\":", state)
  }

  /// One write per record, so that a killed app leaves whole records.
  private func write(_ start: String, _ json: [UInt8] = []) throws {
    guard let file else { return }
    let record = Array(start.utf8) + json + "}\n".utf8
    try record.withUnsafeBytes(file.write)
    size += record.count
  }
}

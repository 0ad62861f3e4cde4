/// The files of one recording, and the lock that keeps their records whole and in order.
final class LogFiles: @unchecked Sendable {
  struct Header {
    let feature: String
    let appVersion: String?
    let isByFields: Bool
    let isRedacted: Bool
  }

  struct Limits {
    let checkpointInterval: Int?
    let sizeCap: Int?
  }

  enum Body {
    case action(String)
    case unencodable(String)
  }

  enum GivenState {
    case notAsked
    case unavailable
    case encoded(String)
  }

  enum AppendResult {
    case done
    /// Nothing was written. Append again, with the state.
    case needsState
    case failed(RecorderFailure)
  }

  private let monitor: Monitor = Monitor()
  private let record: ByteBuffer = ByteBuffer()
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

  func begin(state: String?) -> RecorderFailure? {
    stoppingOnError { try openFile(state: state) }
  }

  func appendCheckpoint(_ state: String) -> RecorderFailure? {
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
        try write { json in
          json["seq"].write(sequenceNumber + 1)
          json["stopped"].write("it reached its size cap")
        }
        file = nil
        result = .failed(.sizeCapReached)
        return
      default:
        if isCheckpointDue { lastCheckpoint = sequenceNumber }
      }
      sequenceNumber += 1
      try write { json in
        json["seq"].write(sequenceNumber)
        json["time"].write(stamp.time)
        switch body {
        case .action(let action):
          json["seed"].write(Int(stamp.seed))
          json["action"].write(json: action)
        case .unencodable(let cause):
          json["unencodable"].write(cause)
        }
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

  private func openFile(state: String?) throws {
    // If this fails, so does creating the file, with a plainer error.
    try? FileManager.default.createDirectory(at: directory, withIntermediateDirectories: true)
    let part = written.isEmpty ? "" : "_\(String(10001 + written.count).dropFirst())"
    let url = directory.appendingPathComponent("\(baseName)\(part).ndjson")
    file = try File(url.path, for: .creating(permissions: 0o600))
    written.append(url)
    size = 0
    firstInFile = sequenceNumber
    try write { json in
      json["refold"].write(LogFormat.version)
      json["feature"].write(header.feature)
      if let version = header.appVersion { json["appVersion"].write(version) }
      if header.isByFields { json["actions"].write("fields") }
      if header.isRedacted { json["redacted"].write(true) }
      if let state { json["state"].write(json: state) }
    }
  }

  private func write(checkpoint state: String) throws {
    lastCheckpoint = sequenceNumber
    try write { json in
      json["seq"].write(sequenceNumber)
      json["state"].write(json: state)
    }
  }

  /// One write per record, so that a killed app leaves whole records.
  private func write(members: (JSONWriter) -> Void) throws {
    guard let file else { return }
    let json = JSONWriter(to: record)
    record.truncate(to: 0)
    json.record { members(json) }
    try file.write(record.bytes)
    size += record.count
  }
}

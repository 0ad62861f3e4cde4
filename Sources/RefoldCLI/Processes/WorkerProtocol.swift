#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// What a command asks of a worker: a copy of this program, in which a reducer may safely trap.
enum WorkerRequest: Codable {
  /// Gets two frames for each log: its transcript, then its `Transcript.Notes` or a crash.
  case transcripts(paths: [String], feature: String?)
  /// For the log in the shared file. Gets one frame: a `Failure?`, a crash or an error.
  case firstFailure(invariant: String?)
}

/// One message between a command and its worker.
struct Frame {
  enum Kind: UInt8 {
    case json
    case bytes
    /// `STEP SIGNAL SITE ACTION`
    case crash
    case error
  }

  /// The worker's descriptors, after the standard three.
  static let channelDescriptor: Int32 = 3
  static let sharedFileDescriptor: Int32 = 4

  let kind: Kind
  let bytes: [UInt8]

  /// `nil` if the other side has gone.
  init?(from channel: File) {
    func read(_ count: Int) -> [UInt8]? {
      let buffer = ByteBuffer()
      while buffer.count < count,
        (try? channel.read(into: buffer, upTo: count - buffer.count)) ?? 0 > 0
      {}
      return buffer.count == count ? buffer.array : nil
    }
    guard let header = read(8)?.withUnsafeBytes({ $0.loadUnaligned(as: Int.self) }),
      let kind = Kind(rawValue: UInt8(header & 0xFF)), let bytes = read(header >> 8)
    else { return nil }
    self.kind = kind
    self.bytes = bytes
  }

  var text: String { String(decoding: bytes, as: UTF8.self) }

  func decoded<Message: Decodable>() throws -> Message {
    try JSONDecoder().decode(Message.self, from: Data(bytes))
  }

  /// Allocates nothing, so that a signal handler can call it.
  static func send(_ kind: Kind, _ bytes: Bytes, to channel: File) throws {
    try withUnsafeBytes(of: bytes.count << 8 | Int(kind.rawValue)) {
      try channel.write(Bytes($0.assumingMemoryBound(to: UInt8.self)))
    }
    try channel.write(bytes)
  }

  static func send(_ message: some Encodable, to channel: File) throws {
    try Array(JSONEncoder().encode(message)).borrowing { try send(.json, $0, to: channel) }
  }
}

import RefoldPlatform

/// A file operation that the system refused.
public struct FileError: Error, Equatable, Codable, CustomStringConvertible {
  /// The file, as it was named.
  public let path: String
  /// The system's `errno`.
  public let code: Int32

  /// - Parameter code: By default, that of the latest system call.
  package init(path: String, code: Int32? = nil) {
    self.path = path
    self.code = code ?? errno
  }

  /// The system's words for the cause.
  public var cause: String { String(cString: strerror(code)) }

  public var description: String { "\(path): \(cause)" }

  /// Whether a write failed because the reader has gone, as `head` does.
  package var isBrokenPipe: Bool { code == EPIPE }
}

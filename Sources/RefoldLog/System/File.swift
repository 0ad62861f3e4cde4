/// A file operation that the system refused.
public struct FileError: Error, Equatable, CustomStringConvertible {
  /// The file, as it was named.
  public let path: String
  /// The system's `errno`.
  public let code: Int32

  package init(path: String, code: Int32 = errno) {
    self.path = path
    self.code = code
  }

  /// The system's words for the cause.
  public var cause: String { String(cString: strerror(code)) }

  public var description: String { "\(path): \(cause)" }
}

/// An open file descriptor, closed with its last reference.
package final class File: Sendable {
  package let path: String
  package let descriptor: Int32

  package init(adopting descriptor: Int32, path: String) {
    self.descriptor = descriptor
    self.path = path
  }

  package convenience init(_ path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o600) throws {
    let descriptor = open(path, flags | O_CLOEXEC, mode)
    guard descriptor >= 0 else { throw FileError(path: path) }
    self.init(adopting: descriptor, path: path)
  }

  deinit {
    if descriptor > STDERR_FILENO { close(descriptor) }
  }

  /// A file with no name, which disappears however the process ends.
  package static func temporary() throws -> File {
    let path = FileManager.default.temporaryDirectory.path + "/refold-" + UUID().uuidString
    let file = try File(path, flags: O_RDWR | O_CREAT | O_EXCL)
    unlink(path)
    return file
  }

  /// Writes a whole file, so that an interruption leaves it either as it was or complete.
  package static func replace(_ path: String, with bytes: [UInt8], mode: mode_t = 0o666) throws {
    var status = stat()
    let exists = stat(path, &status) == 0
    // A device, a pipe, or a name for an open descriptor is written to, never replaced.
    if exists,
      status.st_mode & S_IFMT != S_IFREG
        || ["/dev/std", "/dev/fd/", "/proc/"].contains(where: path.hasPrefix)
    {
      return try bytes.withUnsafeBytes(File(path, flags: O_WRONLY | O_APPEND).write)
    }
    let target = URL(fileURLWithPath: path).resolvingSymlinksInPath()
    let draft = target.deletingLastPathComponent().path + "/.refold-" + UUID().uuidString
    do {
      let file = try File(
        draft, flags: O_WRONLY | O_CREAT | O_EXCL, mode: exists ? status.st_mode : mode)
      try bytes.withUnsafeBytes(file.write)
      guard rename(draft, target.path) == 0 else { throw FileError(path: path) }
    } catch let error as FileError {
      unlink(draft)
      throw FileError(path: path, code: error.code)
    }
  }

  /// The permission bits.
  package var mode: mode_t {
    var status = stat()
    return fstat(descriptor, &status) == 0 ? status.st_mode & 0o666 : 0o600
  }

  /// Whether `path` is another name for this file.
  package func isSame(as path: String) -> Bool {
    var (own, other) = (stat(), stat())
    return fstat(descriptor, &own) == 0 && stat(path, &other) == 0 && own.st_dev == other.st_dev
      && own.st_ino == other.st_ino
  }

  /// The size in bytes; `nil` for a pipe, a terminal or anything else that cannot be read twice.
  package var size: Int? {
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
    return Int(status.st_size)
  }

  /// Reads from `offset`, or else from the current position. Returns 0 at the end.
  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int? = nil) throws -> Int
  {
    try retrying {
      guard let offset else { return systemRead(descriptor, buffer.baseAddress, buffer.count) }
      return pread(descriptor, buffer.baseAddress, buffer.count, off_t(offset))
    }
  }

  package func write(_ bytes: UnsafeRawBufferPointer) throws {
    var written = 0
    while written < bytes.count {
      written += try retrying {
        systemWrite(descriptor, bytes.baseAddress?.advanced(by: written), bytes.count - written)
      }
    }
  }

  /// Cuts the file to `size` bytes, and goes on writing from there.
  package func truncate(to size: Int) throws {
    _ = try retrying { Int(ftruncate(descriptor, off_t(size))) }
    lseek(descriptor, off_t(size), SEEK_SET)
  }

  package func becomesReadable(withinMilliseconds timeout: Int) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, Int32(clamping: timeout)) > 0
  }

  private func retrying(_ call: () -> Int) throws -> Int {
    while true {
      let result = call()
      if result >= 0 { return result }
      if errno != EINTR { throw FileError(path: path) }
    }
  }
}

// Inside `File`, its own methods hide these two.
private func systemRead(_ file: Int32, _ bytes: UnsafeMutableRawPointer?, _ count: Int) -> Int {
  read(file, bytes, count)
}

private func systemWrite(_ file: Int32, _ bytes: UnsafeRawPointer?, _ count: Int) -> Int {
  write(file, bytes, count)
}

import RefoldPlatform

/// An open file descriptor, closed with its last reference.
package final class File: Sendable {
  package enum Access {
    case reading
    /// Reading and writing a file that exists.
    case updating
    case appending
    /// Reading and writing a file that must not exist yet.
    case creating(permissions: UInt16)
  }

  package let path: String
  package let descriptor: Int32

  package init(adopting descriptor: Int32, path: String) {
    self.descriptor = descriptor
    self.path = path
  }

  package convenience init(_ path: String, for access: Access = .reading) throws {
    let (flags, permissions): (Int32, UInt16) =
      switch access {
      case .reading: (O_RDONLY, 0)
      case .updating: (O_RDWR, 0)
      case .appending: (O_WRONLY | O_APPEND, 0)
      case .creating(let permissions): (O_RDWR | O_CREAT | O_EXCL, permissions)
      }
    let descriptor = open(path, flags | O_CLOEXEC, mode_t(permissions))
    guard descriptor >= 0 else { throw FileError(path: path) }
    self.init(adopting: descriptor, path: path)
  }

  deinit {
    if descriptor > STDERR_FILENO { close(descriptor) }
  }

  package var isTerminal: Bool { isatty(descriptor) == 1 }

  /// Appends up to `count` bytes from `offset`, or else from the current position. Returns how many,
  /// which is 0 only at the end.
  package func read(into buffer: ByteBuffer, upTo count: Int, at offset: Int? = nil) throws -> Int {
    try buffer.append(upTo: count) { room in
      try retrying {
        guard let offset else { return systemRead(descriptor, room, count) }
        return pread(descriptor, room, count, off_t(offset))
      }
    }
  }

  package func write(_ bytes: Bytes) throws {
    var rest = bytes
    while !rest.isEmpty {
      let written = try retrying { systemWrite(descriptor, rest.memory.baseAddress, rest.count) }
      rest = rest.part(written...)
    }
  }

  package func write(_ text: String) throws {
    try text.borrowingBytes(write)
  }

  /// Writes over what is at `offset`, which takes no more room on the disk.
  package func overwrite(at offset: Int, with text: String) {
    text.borrowingBytes { _ = pwrite(descriptor, $0.memory.baseAddress, $0.count, off_t(offset)) }
  }

  /// Cuts the file to `size` bytes, and goes on writing from there.
  package func truncate(to size: Int) throws {
    _ = try retrying { Int(ftruncate(descriptor, off_t(size))) }
    lseek(descriptor, off_t(size), SEEK_SET)
  }

  /// Tells anyone who asks `isBeingWritten`, until this file is closed or its process ends.
  package func markAsBeingWritten() {
    flock(descriptor, LOCK_EX | LOCK_NB)
  }

  /// Whether another `File`, in any process, has been marked so and is still open.
  package var isBeingWritten: Bool {
    guard flock(descriptor, LOCK_SH | LOCK_NB) == 0 else { return errno == EWOULDBLOCK }
    flock(descriptor, LOCK_UN)
    return false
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

/// One pass over the bytes of a log.
package protocol ByteSource: AnyObject {
  /// Whether a read may wait for a writer, as on a pipe.
  var isLive: Bool { get }
  /// Whether more bytes can be had almost at once.
  var hasMoreSoon: Bool { get }
  /// Returns 0 at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int
}

extension ByteSource {
  package var isLive: Bool { false }
  package var hasMoreSoon: Bool { true }

  /// Reads to the end, or until more than `limit` bytes have come.
  package func readAll(limit: Int = .max) throws -> [UInt8] {
    var bytes: [UInt8] = []
    try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { buffer in
      while bytes.count <= limit, case let count = try read(into: buffer), count > 0 {
        bytes += UnsafeRawBufferPointer(rebasing: buffer[..<count])
      }
    }
    return bytes
  }
}

/// Bytes that are already in memory.
package final class MemorySource: ByteSource {
  private var rest: ArraySlice<UInt8>
  private let largestRead: Int

  package init(_ bytes: [UInt8], largestRead: Int = .max) {
    self.rest = bytes[...]
    self.largestRead = largestRead
  }

  package func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let count = min(rest.count, buffer.count, largestRead)
    rest.prefix(count).withUnsafeBytes { buffer.copyMemory(from: $0) }
    rest = rest.dropFirst(count)
    return count
  }
}

/// A file or a pipe that holds a log or a state.
package final class Input: Sendable {
  package let name: String
  /// A file that holds everything read so far, from `origin` on; `nil` for a pipe read only once.
  package let stored: File?
  private let pipe: File?
  private let origin: Int
  private let pipeReading: Monitor = Monitor()

  /// - Parameter isReadAgain: Spools a pipe to a temporary file as it is read.
  package init(_ file: File, name: String? = nil, isReadAgain: Bool = false) throws {
    self.name = name ?? file.path
    if file.size != nil {
      (stored, pipe) = (file, nil)
      origin = file.descriptor == STDIN_FILENO ? Int(lseek(STDIN_FILENO, 0, SEEK_CUR)) : 0
    } else {
      (stored, pipe, origin) = (isReadAgain ? try File.temporary() : nil, file, 0)
    }
  }

  /// `nil` for a pipe.
  package var size: Int? { pipe == nil ? stored?.size : nil }

  package func open() -> any ByteSource { Pass(over: self) }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    let count = try stored?.read(into: buffer, at: origin + offset) ?? 0
    guard count == 0, let pipe else { return count }
    return try pipeReading.locked {
      // An abandoned pass may have spooled more while this one waited its turn.
      if let count = try stored?.read(into: buffer, at: offset), count > 0 { return count }
      let count = try pipe.read(into: buffer)
      try stored?.write(UnsafeRawBufferPointer(rebasing: buffer[..<count]))
      return count
    }
  }

  private final class Pass: ByteSource {
    private let input: Input
    private var offset: Int = 0

    init(over input: Input) {
      self.input = input
    }

    var isLive: Bool { input.pipe != nil }
    var hasMoreSoon: Bool { input.pipe?.becomesReadable(withinMilliseconds: 20) ?? true }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
      let count = try input.read(into: buffer, at: offset)
      offset += count
      return count
    }
  }
}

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

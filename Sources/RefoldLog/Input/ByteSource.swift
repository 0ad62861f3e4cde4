/// One pass over the bytes of a log.
package protocol ByteSource: AnyObject {
  /// Whether a read may wait for a writer, as on a pipe.
  var isLive: Bool { get }
  /// Whether more bytes can be had almost at once.
  var hasMoreSoon: Bool { get }
  /// Appends up to `count` bytes. Returns how many, which is 0 only at the end.
  func read(into buffer: ByteBuffer, upTo count: Int) throws -> Int
}

extension ByteSource {
  package var isLive: Bool { false }
  package var hasMoreSoon: Bool { true }

  /// Reads to the end, or until more than `limit` bytes have come.
  package func readAll(limit: Int = .max) throws -> [UInt8] {
    let buffer = ByteBuffer()
    while buffer.count <= limit, try read(into: buffer, upTo: 1 << 16) > 0 {}
    return buffer.array
  }
}

/// Bytes that are already in memory.
package final class MemorySource: ByteSource {
  private var rest: ArraySlice<UInt8>

  package init(_ bytes: [UInt8]) {
    rest = bytes[...]
  }

  package func read(into buffer: ByteBuffer, upTo limit: Int) -> Int {
    let piece = Array(rest.prefix(limit))
    buffer.append(contentsOf: piece)
    rest.removeFirst(piece.count)
    return piece.count
  }
}

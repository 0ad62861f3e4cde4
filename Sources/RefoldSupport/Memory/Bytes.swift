#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Borrowed bytes, usually of UTF-8 text.
@usableFromInline package typealias Bytes = BorrowedArray<UInt8>

extension BorrowedArray<UInt8> {
  @inlinable package init(_ literal: StaticString) {
    self.init(UnsafeBufferPointer(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
  }

  package var string: String { String(decoding: memory, as: UTF8.self) }

  /// For short names, where calling `memcmp` would cost more than the loop.
  @inlinable @inline(__always)
  package func equals(_ other: Bytes) -> Bool {
    guard count == other.count else { return false }
    for index in 0..<count where memory[index] != other.memory[index] { return false }
    return true
  }

  /// Negative, zero or positive, as these bytes sort before, with or after `other`.
  package func order(relativeTo other: Bytes) -> Int {
    guard let left = memory.baseAddress, let right = other.memory.baseAddress else {
      return count - other.count
    }
    let result = memcmp(left, right, Swift.min(count, other.count))
    return result != 0 ? Int(result) : count - other.count
  }

  /// The offset of the first line feed.
  package var firstLineEnd: Int? {
    guard let start = memory.baseAddress, let end = memchr(start, 0x0A, count) else { return nil }
    return UnsafeRawPointer(end) - UnsafeRawPointer(start)
  }

  /// The nearest offset in UTF-8 text that does not split a character's bytes.
  package func scalarBoundary(atOrBefore offset: Int) -> Int {
    var offset = offset
    while offset > 0, offset < count, UTF8.isContinuation(self[offset]) { offset -= 1 }
    return offset
  }
}

extension String {
  /// Lends the text's UTF-8 for the length of a call.
  @inlinable @inline(__always)
  package func borrowingBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    try utf8.withContiguousStorageIfAvailable { try body(Bytes($0)) } ?? Array(utf8).borrowing(body)
  }
}

import RefoldPlatform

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
    guard count >= 4 else { return (0..<count).allSatisfy { memory[$0] == other.memory[$0] } }
    func word(_ bytes: Bytes, at offset: Int) -> UInt32 {
      UnsafeRawBufferPointer(bytes.memory).loadUnaligned(fromByteOffset: offset, as: UInt32.self)
    }
    var offset = 0
    while offset < count &- 4 {
      guard word(self, at: offset) == word(other, at: offset) else { return false }
      offset &+= 4
    }
    // The last word may overlap the one before.
    return word(self, at: count &- 4) == word(other, at: count &- 4)
  }

  /// Negative, zero or positive, as these bytes sort before, with or after `other`.
  package func order(relativeTo other: Bytes) -> Int {
    guard let left = memory.baseAddress, let right = other.memory.baseAddress else {
      return count - other.count
    }
    let result = memcmp(left, right, Swift.min(count, other.count))
    return result != 0 ? Int(result) : count - other.count
  }

  /// The value whose bits `append(bitsOf:)` wrote here.
  @inlinable package func load<Plain: BitwiseCopyable>(as type: Plain.Type, at offset: Int = 0)
    -> Plain
  {
    precondition(offset >= 0 && count &- offset >= MemoryLayout<Plain>.size)
    return UnsafeRawBufferPointer(memory).loadUnaligned(fromByteOffset: offset, as: type)
  }

  /// A hash of the bytes, which is the same in every process.
  package var digest: Int { reduce(count) { $0.mixed(with: Int($1)) } }

  package func firstIndex(ofByte byte: UInt8) -> Int? {
    guard let start = memory.baseAddress, let end = memchr(start, Int32(byte), count) else {
      return nil
    }
    return UnsafeRawPointer(end) - UnsafeRawPointer(start)
  }

  /// The nearest offset in UTF-8 text that does not split a character's bytes.
  package func scalarBoundary(atOrBefore offset: Int) -> Int {
    var offset = offset
    while offset > 0, offset < count, UTF8.isContinuation(self[offset]) { offset -= 1 }
    return offset
  }
}

extension Data {
  package func borrowing<Result>(_ body: (Bytes) -> Result) -> Result {
    withUnsafeBytes { body(Bytes($0.assumingMemoryBound(to: UInt8.self))) }
  }
}

extension String {
  /// Lends the text's UTF-8 for the length of a call.
  @inlinable @inline(__always)
  package func borrowingBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    try utf8.withContiguousStorageIfAvailable { try body(Bytes($0)) } ?? Array(utf8).borrowing(body)
  }
}

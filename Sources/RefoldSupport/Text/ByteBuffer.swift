import RefoldPlatform

/// Bytes that are built up or read in without making `String`s.
@usableFromInline
package final class ByteBuffer {
  /// There is always this much room past the last byte, so that text can be read by whole words.
  @inlinable package static var slack: Int { 32 }

  @usableFromInline @exclusivity(unchecked) var start: UnsafeMutableRawPointer
  @usableFromInline @exclusivity(unchecked) var capacity: Int
  @usableFromInline @exclusivity(unchecked) var length: Int = 0
  /// The byte that was last when the buffer was drained. A line feed stands for none.
  @usableFromInline @exclusivity(unchecked) var lastDrainedByte: UInt8 = 0x0A

  package init(capacity: Int = 256) {
    self.start = reallocate(nil, to: capacity + Self.slack)
    self.capacity = capacity
  }

  deinit {
    free(start)
  }

  /// What `write` puts in a fresh buffer.
  package static func string(_ write: (ByteBuffer) throws -> Void) rethrows -> String {
    let buffer = ByteBuffer()
    try write(buffer)
    return buffer.string
  }

  @inlinable package var count: Int { length }
  /// Valid until the next change to the buffer.
  @inlinable package var bytes: Bytes {
    Bytes(UnsafeBufferPointer(start: start.assumingMemoryBound(to: UInt8.self), count: length))
  }
  package var string: String { withExtendedLifetime(self) { bytes.string } }
  package var array: [UInt8] { withExtendedLifetime(self) { Array(bytes.memory) } }
  /// The byte that was appended last, even if it has since been drained.
  @inlinable var lastByte: UInt8 {
    length == 0 ? lastDrainedByte : start.load(fromByteOffset: length &- 1, as: UInt8.self)
  }

  /// The number of Unicode scalars from `offset` on.
  package func scalarCount(from offset: Int) -> Int {
    precondition(offset >= 0 && offset <= length)
    var count = length &- offset
    var index = offset
    while index < length {
      // Continuation bytes are 10xxxxxx.
      let word = start.loadUnaligned(fromByteOffset: index, as: UInt64.self).littleEndian
      let inside = ~(UInt64.max << (8 &* (length &- index)))
      let continuations = word & ~(word &<< 1) & inside & 0x8080_8080_8080_8080
      if continuations != 0 { count &-= continuations.nonzeroBitCount }
      index &+= 8
    }
    return count
  }

  @inlinable package func truncate(to count: Int) {
    precondition(count >= 0 && count <= length)
    length = count
  }

  /// Empties the buffer of bytes that have been sent on, in a stream that continues.
  package func drain() {
    lastDrainedByte = lastByte
    length = 0
  }

  /// Puts zeros after the last byte, as the tokenizer needs, and returns the bytes without them.
  package func zeroTerminated() -> Bytes {
    (start + length).initializeMemory(as: UInt8.self, repeating: 0, count: Self.slack)
    return bytes
  }

  /// Offers `fill` room for `count` bytes, and keeps as many as it says that it wrote.
  func append(upTo count: Int, from fill: (UnsafeMutableRawPointer) throws -> Int) rethrows -> Int {
    let room = extend(by: count)
    length -= count
    let added = try fill(room)
    length += added
    return added
  }

  @inlinable @inline(__always)
  package func append(byte: UInt8) {
    extend(by: 1).storeBytes(of: byte, as: UInt8.self)
  }

  @inlinable @inline(__always)
  package func append(_ literal: StaticString) {
    let count = literal.utf8CodeUnitCount
    extend(by: count).copyMemory(from: literal.utf8Start, byteCount: count)
  }

  @inlinable @inline(__always)
  package func append(_ bytes: Bytes) {
    guard let source = bytes.memory.baseAddress else { return }
    extend(by: bytes.count).copyMemory(from: source, byteCount: bytes.count)
  }

  /// Appends a few bytes quicker than `memcpy` can be called.
  ///
  /// - Precondition: `ByteBuffer.slack` more bytes can be read past their end, as past a buffer's.
  @inlinable @inline(__always)
  package func append(padded bytes: Bytes) {
    guard bytes.count <= Self.slack, let source = bytes.memory.baseAddress else {
      return append(bytes)
    }
    extend(by: bytes.count).copyMemory(from: source, byteCount: Self.slack)
  }

  package func append(contentsOf bytes: [UInt8]) {
    bytes.borrowing { append($0) }
  }

  /// Appends `,"key":` at one go.
  @inlinable @inline(__always)
  func append(key: Bytes, afterComma: Bool) {
    let skipped = afterComma ? 1 : 0
    let room = extend(by: skipped &+ key.count &+ 3)
    room.storeBytes(of: UInt8(ascii: ","), as: UInt8.self)
    (room + skipped).storeBytes(of: UInt8(ascii: "\""), as: UInt8.self)
    if let source = key.memory.baseAddress {
      (room + skipped + 1).copyMemory(from: source, byteCount: key.count)
    }
    (room + skipped + 1 + key.count).storeBytes(of: UInt8(ascii: "\""), as: UInt8.self)
    (room + skipped + 2 + key.count).storeBytes(of: UInt8(ascii: ":"), as: UInt8.self)
  }

  /// For a file that only this same program will read.
  @inlinable package func append<Plain: BitwiseCopyable>(bitsOf value: Plain) {
    extend(by: MemoryLayout<Plain>.size).storeBytes(of: value, as: Plain.self)
  }

  /// Appends the program's own words. Users' text goes through `append(_:escaping:)`.
  package func append(verbatim string: String) {
    string.borrowingBytes { append($0) }
  }

  @inlinable package func append(_ byte: UInt8, times count: Int) {
    guard count > 0 else { return }
    extend(by: count).initializeMemory(as: UInt8.self, repeating: byte, count: count)
  }

  /// For a few bytes, which are moved one at a time.
  func insert(_ byte: UInt8, beforeLast count: Int) {
    precondition(count >= 0 && count <= length)
    let end = extend(by: 1).assumingMemoryBound(to: UInt8.self)
    var carried = byte
    for offset in -count...0 { swap(&carried, &end[offset]) }
  }

  package func append(hexadecimal bytes: Bytes) {
    let digits = Bytes("0123456789abcdef")
    for byte in bytes.memory {
      append(byte: digits[Int(byte >> 4)])
      append(byte: digits[Int(byte & 15)])
    }
  }

  @inlinable package func append(integer: Int) {
    if integer < 0 { append("-") }
    append(digits: UInt64(integer.magnitude))
  }

  /// Appends a number below 100 as two digits.
  @inlinable @inline(__always)
  package func append(pair number: UInt64) {
    append(byte: UInt8(truncatingIfNeeded: 0x30 &+ number / 10))
    append(byte: UInt8(truncatingIfNeeded: 0x30 &+ number % 10))
  }

  /// Appends a number, with leading zeros up to `width`.
  @usableFromInline
  package func append(digits number: UInt64, width: Int = 1) {
    let eightDigits: UInt64 = 100_000_000
    guard number < eightDigits, width <= 8 else {
      append(digits: number / eightDigits, width: width - 8)
      return append(digits: number % eightDigits, width: 8)
    }
    // Splits the number into halves, quarters and single digits, side by side in one word.
    let halves = number / 10000 | (number % 10000) &<< 32
    let hundreds = (halves &* 10486) &>> 20 & 0x7F_0000_007F
    let quarters = (halves &- 100 &* hundreds) &<< 16 | hundreds
    let tens = (quarters &* 103) &>> 10 & 0xF_000F_000F_000F
    let digits = (quarters &- 10 &* tens) &<< 8 | tens
    let zeros = min(digits.trailingZeroBitCount &>> 3, 8 &- max(1, width))
    let text = (digits | 0x3030_3030_3030_3030) &>> UInt64(truncatingIfNeeded: 8 &* zeros)
    extend(by: 8).storeBytes(of: text.littleEndian, as: UInt64.self)
    length &-= zeros
  }

  /// Adds `count` bytes for the caller to fill.
  @inlinable @inline(__always)
  func extend(by count: Int) -> UnsafeMutableRawPointer {
    if length &+ count > capacity { grow(toFit: length + count) }
    defer { length &+= count }
    return start + length
  }

  @usableFromInline
  func grow(toFit needed: Int) {
    capacity = max(2 * capacity, needed)
    start = reallocate(start, to: capacity + Self.slack)
  }
}

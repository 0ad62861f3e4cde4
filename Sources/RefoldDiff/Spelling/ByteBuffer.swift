/// UTF-8 output, built without making `String`s.
@usableFromInline
package final class ByteBuffer {
  @usableFromInline @exclusivity(unchecked) var start: UnsafeMutableRawPointer
  @usableFromInline @exclusivity(unchecked) var capacity: Int
  @usableFromInline @exclusivity(unchecked) var length: Int = 0

  package init(capacity: Int = 256) {
    self.start = .allocate(byteCount: capacity, alignment: 1)
    self.capacity = capacity
  }

  deinit {
    start.deallocate()
  }

  /// What `write` puts in a fresh buffer.
  package static func string(_ write: (ByteBuffer) throws -> Void) rethrows -> String {
    let buffer = ByteBuffer()
    try write(buffer)
    return buffer.string
  }

  @inlinable package var count: Int { length }
  /// Valid until the next change to the buffer.
  @inlinable package var bytes: UnsafeRawBufferPointer { .init(start: start, count: length) }
  package var string: String { String(decoding: bytes, as: UTF8.self) }

  @inlinable package func truncate(to count: Int) {
    precondition(count >= 0 && count <= length)
    length = count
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
  package func append(_ bytes: UnsafeRawBufferPointer) {
    guard let source = bytes.baseAddress else { return }
    extend(by: bytes.count).copyMemory(from: source, byteCount: bytes.count)
  }

  /// Appends the program's own words. Users' text goes through `append(_:escaping:)`.
  package func append(verbatim string: String) {
    var string = string
    string.withUTF8 { append(UnsafeRawBufferPointer($0)) }
  }

  package func append(_ byte: UInt8, times count: Int) {
    guard count > 0 else { return }
    extend(by: count).initializeMemory(as: UInt8.self, repeating: byte, count: count)
  }

  package func append(integer: Int) {
    if integer < 0 { append("-") }
    append(digits: UInt64(integer.magnitude))
  }

  /// Appends a number, with leading zeros up to `width`.
  package func append(digits number: UInt64, width: Int = 1) {
    var count = 1
    var bound: UInt64 = 10
    while count < 20, number >= bound {
      count &+= 1
      bound &*= 10
    }
    count = max(count, width)
    let target = extend(by: count).assumingMemoryBound(to: UInt8.self)
    var rest = number
    while count > 0 {
      count &-= 1
      target[count] = UInt8(ascii: "0") &+ UInt8(truncatingIfNeeded: rest % 10)
      rest /= 10
    }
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
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
    larger.copyMemory(from: start, byteCount: length)
    start.deallocate()
    start = larger
  }
}

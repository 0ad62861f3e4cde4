/// The spellings of a few `Decimal`s, by their bytes. An amount is printed as a payload, then as a
/// new value, then as an old one, and spelling it is the slowest part of its line.
final class RecentDecimals {
  private struct Entry {
    var decimal: Decimal = Decimal()
    var length: Int = 0
  }

  private static var entryCount: Int { 16 }
  private static var longestSpelling: Int { 48 }

  private let entries: UnsafeMutablePointer<Entry> = .allocate(capacity: entryCount)
  private let spellings: UnsafeMutablePointer<UInt8> = .allocate(
    capacity: entryCount * longestSpelling)

  init() {
    entries.initialize(repeating: Entry(), count: Self.entryCount)
  }

  deinit {
    entries.deallocate()
    spellings.deallocate()
  }

  @inline(__always)
  func spelling(of value: Value) -> Bytes? {
    let index = Self.index(for: value)
    let remembered = Value(layout: value.layout, address: entries + index)
    guard entries[index].length > 0, value.hasSameBytes(as: remembered) else { return nil }
    return Bytes(
      .init(start: spellings + index * Self.longestSpelling, count: entries[index].length))
  }

  func remember(_ spelling: Bytes, for value: Value) {
    guard let text = spelling.memory.baseAddress, spelling.count <= Self.longestSpelling else {
      return
    }
    let index = Self.index(for: value)
    entries[index] = Entry(decimal: value.decimal, length: spelling.count)
    (spellings + index * Self.longestSpelling).initialize(from: text, count: spelling.count)
  }

  @inline(__always)
  private static func index(for value: Value) -> Int {
    Int((value.address.loadUnaligned(as: UInt64.self) &* 0x9E37_79B9_7F4A_7C15) >> 60)
  }
}

/// The spellings of a few `Decimal`s, by their bytes. An amount is printed as a payload, then as a
/// new value, then as an old one, and spelling it is the slowest part of its line.
struct RecentDecimals: ~Copyable {
  private struct Slot {
    var decimal: Decimal = Decimal()
    var length: Int = 0
  }

  private static var slotCount: Int { 16 }
  private static var longestSpelling: Int { 48 }

  private let slots: UnsafeMutablePointer<Slot> = .allocate(capacity: slotCount)
  private let spellings: UnsafeMutableRawPointer = .allocate(
    byteCount: slotCount * longestSpelling, alignment: 1)

  init() {
    slots.initialize(repeating: Slot(), count: Self.slotCount)
  }

  deinit {
    slots.deallocate()
    spellings.deallocate()
  }

  @inline(__always)
  func spelling(of value: Value) -> UnsafeRawBufferPointer? {
    let index = Self.index(for: value)
    let remembered = Value(layout: value.layout, address: slots + index)
    guard slots[index].length > 0, value.hasSameBytes(as: remembered) else { return nil }
    return UnsafeRawBufferPointer(
      start: spellings + index * Self.longestSpelling, count: slots[index].length)
  }

  func remember(_ spelling: UnsafeRawBufferPointer, for value: Value) {
    guard let text = spelling.baseAddress, spelling.count <= Self.longestSpelling else { return }
    let index = Self.index(for: value)
    slots[index] = Slot(decimal: value.decimal, length: spelling.count)
    (spellings + index * Self.longestSpelling).copyMemory(from: text, byteCount: spelling.count)
  }

  @inline(__always)
  private static func index(for value: Value) -> Int {
    Int((value.address.loadUnaligned(as: UInt64.self) &* 0x9E37_79B9_7F4A_7C15) >> 60)
  }
}

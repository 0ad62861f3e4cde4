/// Keyed containers, kept for reuse.
///
/// Making one allocates and looks up generic metadata, which costs more than the rest of decoding
/// and makes threads contend. A container holds only a position on the tape, so it serves again
/// for every record with the same shape.
struct ContainerPool: ~Copyable {
  private struct Slot {
    var keyType: ObjectIdentifier
    var members: KeyedView
    var holder: Unmanaged<AnyObject>
  }

  /// Generic over the whole container type, so that `get` finds its metadata without a lookup.
  private final class Holder<Container> {
    private let container: Container

    init(_ container: Container) {
      self.container = container
    }

    @inline(never)
    func get() -> Container { container }
  }

  private static var capacity: Int { 512 }
  private let slots: UnsafeMutableBufferPointer<Slot?>

  init() {
    slots = .allocate(capacity: Self.capacity)
    slots.initialize(repeating: nil)
  }

  deinit {
    for slot in slots { slot?.holder.release() }
    slots.deallocate()
  }

  @inline(__always)
  func container<Key>(_ members: KeyedView) -> KeyedDecodingContainer<Key> {
    let holder = holder(for: members, keyedBy: Key.self).toOpaque()
    return Unmanaged<Holder<KeyedDecodingContainer<Key>>>.fromOpaque(holder)
      ._withUnsafeGuaranteedRef { $0.get() }
  }

  @inline(__always)
  private func holder(for members: KeyedView, keyedBy keyType: any CodingKey.Type)
    -> Unmanaged<AnyObject>
  {
    let identifier = ObjectIdentifier(keyType)
    let seed = UInt64(UInt(bitPattern: identifier)) &+ UInt64(truncatingIfNeeded: members.hash)
    let first = Int(truncatingIfNeeded: (seed &* 0x9E37_79B9_7F4A_7C15) >> 40)
    var index = 0
    for probe in 0..<4 {
      index = (first &+ probe) & (Self.capacity - 1)
      guard let slot = slots[index] else { break }
      if slot.keyType == identifier, slot.members == members { return slot.holder }
    }
    let holder = Self.makeHolder(for: members, keyedBy: keyType)
    slots[index]?.holder.release()
    slots[index] = Slot(keyType: identifier, members: members, holder: holder)
    return holder
  }

  @inline(never)
  private static func makeHolder<Key: CodingKey>(for members: KeyedView, keyedBy _: Key.Type)
    -> Unmanaged<AnyObject>
  {
    .passRetained(Holder(KeyedDecodingContainer(KeyedContainer<Key>(members: members))))
  }
}

/// Owns the memory that `Value`s point into. They are valid until it is reset or freed.
@usableFromInline
package final class Arena {
  private struct Owned {
    var address: UnsafeMutableRawPointer
    var operations: any TypeOperations.Type
    var previous: UnsafeMutablePointer<Owned>?
  }

  @exclusivity(unchecked) private var block: UnsafeMutableRawBufferPointer
  @exclusivity(unchecked) private var used: Int = 0
  @exclusivity(unchecked) private var fullBlocks: [UnsafeMutableRawBufferPointer] = []
  @exclusivity(unchecked) private var lastOwned: UnsafeMutablePointer<Owned>?
  /// Whether a capture in it reaches an object by two paths, neither of them inside the object.
  package var holdsSharedObject: Bool { hasMetSharedObject }
  @exclusivity(unchecked) var hasMetSharedObject: Bool = false

  /// That of the values that are in it now.
  @exclusivity(unchecked) private(set) var lifetime: Lifetime = .begin()

  package init() {
    block = .allocate(byteCount: 1024, alignment: 16)
  }

  deinit {
    reset()
    lifetime.end()
    block.deallocate()
  }

  package func reset() {
    while let owned = lastOwned?.pointee {
      owned.operations.destroy(at: owned.address)
      lastOwned = owned.previous
    }
    lifetime.end()
    lifetime = .begin()
    used = 0
    hasMetSharedObject = false
    while let full = fullBlocks.popLast() { full.deallocate() }
  }

  /// Call this before refilling an arena that another thread has read.
  package func claimUnusedMemory() {
    claimForThisCore(block.baseAddress.unsafelyUnwrapped + used, byteCount: block.count - used)
  }

  /// A typed copy of a value that is not captured.
  package func copy(_ value: Value) -> Value {
    let target = allocateOwned(value.layout)
    value.layout.operations.copy(from: value.address, to: target)
    return Value(layout: value.layout, address: target, within: lifetime)
  }

  /// A list of elements that need no destroying.
  @inlinable @inline(__always)
  package func list<Element>(count: Int, making element: (Int) throws -> Element) rethrows
    -> BorrowedArray<Element>
  {
    let start = allocate(Element.self, count: count)
    for index in 0..<count { (start + index).initialize(to: try element(index)) }
    return BorrowedArray(UnsafeBufferPointer(start: start, count: count))
  }

  /// A captured value with these parts, which must be in this arena already.
  func node(_ layout: Layout, parts: [Value], tag: Int = 0) -> Value {
    Value(layout: layout, parts: list(count: parts.count) { parts[$0] }.memory, tag: tag, in: self)
  }

  /// A captured collection. Any keys are as many as the elements.
  func collection(_ layout: Layout, keys: [Value] = [], elements: [Value]) -> Value {
    node(layout, parts: keys + elements, tag: elements.count)
  }

  /// A value that `initialize` must put in the slot that it is given.
  package func make(_ layout: Layout, _ initialize: (Slot) -> Void) -> Value {
    let target = allocateOwned(layout)
    initialize(Slot(target, holding: layout.type))
    return Value(layout: layout, address: target, within: lifetime)
  }

  /// A typed copy of `value`, which must be of the layout's type.
  package func store(_ value: Any, as layout: Layout) -> Value {
    let target = allocateOwned(layout)
    layout.operations.store(value, at: target)
    return Value(layout: layout, address: target, within: lifetime)
  }

  /// A typed copy of `value`, as its dynamic type.
  package func store(_ value: Any, _ options: LayoutOptions? = nil) -> Value {
    store(value, as: .of(type(of: value), options))
  }

  /// Keeps an array's buffer alive, and returns where its elements are.
  func keep<Element>(_ array: ContiguousArray<Element>) -> Storage {
    // A ContiguousArray is one reference to its buffer.
    keep(unsafeBitCast(array, to: AnyObject.self))
    return array.withUnsafeBytes { ($0.baseAddress, array.count) }
  }

  /// Keeps an object alive.
  func keep(_ object: AnyObject) {
    let holder = allocate(AnyObject.self, count: 1)
    holder.initialize(to: object)
    own(holder, destroyedBy: Operations<AnyObject>.self)
  }

  /// Stops an object's address from being used again, without keeping the object alive.
  func reserveAddress(of object: AnyObject) {
    struct Reservation { unowned let object: AnyObject }
    let holder = allocate(Reservation.self, count: 1)
    holder.initialize(to: Reservation(object: object))
    own(holder, destroyedBy: Operations<Reservation>.self)
  }

  /// Uninitialized room for values that need no destroying.
  @inlinable @inline(__always)
  func allocate<Element>(_: Element.Type, count: Int) -> UnsafeMutablePointer<Element> {
    allocate(MemoryLayout<Element>.stride * count, alignment: MemoryLayout<Element>.alignment)
      .assumingMemoryBound(to: Element.self)
  }

  @usableFromInline @inline(__always)
  func allocate(_ size: Int, alignment: Int) -> UnsafeMutableRawPointer {
    if used &+ size &+ alignment > block.count { grow(toFit: size + alignment) }
    let base = block.baseAddress.unsafelyUnwrapped
    let padding = -Int(bitPattern: base + used) & (alignment &- 1)
    defer { used &+= padding &+ size }
    return base + used + padding
  }

  private func allocateOwned(_ layout: Layout) -> UnsafeMutableRawPointer {
    let target = allocate(layout.size, alignment: layout.details.alignment)
    if !layout.details.isTrivial { own(target, destroyedBy: layout.operations) }
    return target
  }

  private func own(
    _ address: UnsafeMutableRawPointer, destroyedBy operations: any TypeOperations.Type
  ) {
    let owned = allocate(Owned.self, count: 1)
    owned.initialize(to: Owned(address: address, operations: operations, previous: lastOwned))
    lastOwned = owned
  }

  private func grow(toFit size: Int) {
    fullBlocks.append(block)
    block = .allocate(byteCount: max(2 * block.count, size), alignment: 16)
    used = 0
  }
}

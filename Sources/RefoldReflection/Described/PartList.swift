/// The parts of a captured value, in memory of their own where they can come and go. Its owner must `free` it.
///
/// The memory holds a `Value.Parts`, then room for any keys, then room for the values.
struct PartList {
  private let layout: Layout
  private let memory: UnsafeMutableRawPointer
  private let capacity: Int
  private let keyCapacity: Int
  private var count: Int = 0

  init(for layout: Layout, capacity: Int) {
    self.layout = layout
    self.capacity = capacity
    keyCapacity = layout.kind.hasKeys ? capacity : 0
    memory = .allocate(
      byteCount: MemoryLayout<Value.Parts>.stride + (keyCapacity + capacity)
        * MemoryLayout<Value>.stride,
      alignment: MemoryLayout<Value.Parts>.alignment)
  }

  func free() {
    memory.deallocate()
  }

  func copy(capacity: Int? = nil) -> PartList {
    var copy = PartList(for: layout, capacity: capacity ?? self.capacity)
    copy.count = count
    if keyCapacity > 0 { copy.keys.initialize(from: keys, count: count) }
    copy.values.initialize(from: values, count: count)
    return copy
  }

  /// A view that is valid until the list changes.
  ///
  /// - Parameter tag: For anything but a collection.
  func value(tag: Int) -> Value {
    let all = UnsafeBufferPointer(start: keys, count: keyCapacity + count)
    let header = memory.initializeMemory(
      as: Value.Parts.self,
      to: Value.Parts(values: all, tag: layout.kind.isCollection ? count : tag))
    return Value(layout: layout, parts: header)
  }

  /// - Parameter isNew: Whether it goes in before the part at that index, and not in its place.
  mutating func put(_ value: Value, key: Value?, at index: Int, isNew: Bool) {
    precondition(
      index >= 0 && index < count + (isNew ? 1 : 0) && (key != nil) == layout.kind.hasKeys)
    if isNew {
      if count == capacity { grow() }
      shift(from: index, by: 1)
    }
    if let key { (keys + index).initialize(to: key) }
    (values + index).initialize(to: value)
  }

  mutating func remove(at index: Int) {
    precondition(index >= 0 && index < count)
    shift(from: index + 1, by: -1)
  }

  private var keys: UnsafeMutablePointer<Value> {
    (memory + MemoryLayout<Value.Parts>.stride).assumingMemoryBound(to: Value.self)
  }

  private var values: UnsafeMutablePointer<Value> { keys + keyCapacity }

  private mutating func shift(from index: Int, by distance: Int) {
    if index < count {
      if keyCapacity > 0 {
        (keys + index + distance).moveInitialize(from: keys + index, count: count - index)
      }
      (values + index + distance).moveInitialize(from: values + index, count: count - index)
    }
    count += distance
  }

  private mutating func grow() {
    let larger = copy(capacity: max(4, 2 * capacity))
    free()
    self = larger
  }
}

/// A growable list of values that need no destroying, read without any reference counting.
struct Stack<Element>: ~Copyable {
  private var memory: UnsafeMutableBufferPointer<Element> = .allocate(capacity: 16)
  var count: Int = 0

  deinit {
    memory.deallocate()
  }

  /// Valid until the next push.
  var elements: UnsafeMutableBufferPointer<Element> {
    .init(start: memory.baseAddress, count: count)
  }

  @inline(__always)
  mutating func push(_ element: Element) {
    if count == memory.count { grow() }
    memory.initializeElement(at: count, to: element)
    count &+= 1
  }

  private mutating func grow() {
    let larger = UnsafeMutableBufferPointer<Element>.allocate(capacity: 2 * count)
    _ = larger.moveInitialize(fromContentsOf: memory)
    memory.deallocate()
    memory = larger
  }
}

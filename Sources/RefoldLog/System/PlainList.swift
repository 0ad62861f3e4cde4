/// A growable list of values that need no destroying, without an array's checks for sharing.
struct PlainList<Element: BitwiseCopyable>: ~Copyable {
  private(set) var start: UnsafeMutablePointer<Element>
  private(set) var capacity: Int
  var count: Int = 0

  init(capacity: Int) {
    self.start = Self.resized(nil, to: capacity)
    self.capacity = capacity
  }

  deinit {
    free(start)
  }

  @inline(__always)
  mutating func append(_ element: Element) {
    if count == capacity { reserve(capacity + min(capacity, 1 << 20)) }
    (start + count).initialize(to: element)
    count &+= 1
  }

  @inline(never)
  mutating func reserve(_ needed: Int) {
    guard needed > capacity else { return }
    start = Self.resized(start, to: needed)
    capacity = needed
  }

  /// `realloc` can grow a large block without holding two copies of it.
  private static func resized(_ memory: UnsafeMutableRawPointer?, to capacity: Int)
    -> UnsafeMutablePointer<Element>
  {
    guard let memory = realloc(memory, capacity * MemoryLayout<Element>.stride) else {
      fatalError("out of memory")
    }
    return memory.bindMemory(to: Element.self, capacity: capacity)
  }
}

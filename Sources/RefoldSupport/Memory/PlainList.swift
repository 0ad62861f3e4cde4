import RefoldPlatform

/// A growable list of values that need no destroying, without an array's checks for sharing.
@usableFromInline
package struct PlainList<Element>: ~Copyable {
  @usableFromInline var start: UnsafeMutablePointer<Element>
  @usableFromInline var capacity: Int
  @usableFromInline var length: Int = 0

  @inlinable package init(capacity: Int = 16) {
    self.start = Self.resized(nil, to: capacity)
    self.capacity = capacity
  }

  deinit {
    free(start)
  }

  @inlinable package var count: Int { length }

  /// Valid until the list next grows.
  @inlinable package var elements: BorrowedArray<Element> {
    BorrowedArray(UnsafeBufferPointer(start: start, count: length))
  }

  @inlinable package subscript(index: Int) -> Element {
    unsafeAddress { UnsafePointer(address(of: index)) }
    nonmutating unsafeMutableAddress { address(of: index) }
  }

  @inlinable @inline(__always)
  package mutating func append(_ element: Element) {
    if length == capacity { grow() }
    (start + length).initialize(to: element)
    length &+= 1
  }

  @inlinable package mutating func truncate(to count: Int) {
    precondition(UInt(bitPattern: count) <= UInt(bitPattern: length))
    length = count
  }

  /// Call this before refilling a list that another thread has read.
  package mutating func removeAllAndClaimMemory() {
    claimForThisCore(start, byteCount: length * MemoryLayout<Element>.stride)
    length = 0
  }

  @inlinable @inline(__always)
  func address(of index: Int) -> UnsafeMutablePointer<Element> {
    precondition(UInt(bitPattern: index) < UInt(bitPattern: length))
    return start + index
  }

  @inlinable @inline(never)
  mutating func grow() {
    capacity += min(capacity, 1 << 20)
    start = Self.resized(start, to: capacity)
  }

  @inlinable
  static func resized(_ memory: UnsafeMutableRawPointer?, to capacity: Int)
    -> UnsafeMutablePointer<Element>
  {
    reallocate(memory, to: capacity * MemoryLayout<Element>.stride)
      .bindMemory(to: Element.self, capacity: capacity)
  }
}

/// `realloc` can grow a large block without holding two copies of it.
@usableFromInline
func reallocate(_ memory: UnsafeMutableRawPointer?, to size: Int) -> UnsafeMutableRawPointer {
  guard let memory = realloc(memory, size) else { fatalError("out of memory") }
  return memory
}

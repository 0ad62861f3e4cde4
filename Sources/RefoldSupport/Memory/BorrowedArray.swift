/// A view of elements that something else owns. Copying one costs no reference counting.
///
/// Whatever hands one out says how long it is valid.
@usableFromInline
package struct BorrowedArray<Element>: RandomAccessCollection {
  @usableFromInline package let memory: UnsafeBufferPointer<Element>

  @inlinable package init(_ memory: UnsafeBufferPointer<Element>) {
    self.memory = memory
  }

  @inlinable package init() {
    memory = UnsafeBufferPointer(start: nil, count: 0)
  }

  /// A copy that is never freed.
  @inlinable package init(immortal elements: some Collection<Element>) {
    let copy = UnsafeMutableBufferPointer<Element>.allocate(capacity: elements.count)
    _ = copy.initialize(from: elements)
    memory = UnsafeBufferPointer(copy)
  }

  @inlinable package var startIndex: Int { 0 }
  @inlinable package var endIndex: Int { memory.count }
  @inlinable package var count: Int { memory.count }

  @inlinable package subscript(index: Int) -> Element {
    precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
    return memory[index]
  }

  /// Some of the elements, counted from 0 again.
  @inlinable package func part(_ bounds: some RangeExpression<Int>) -> BorrowedArray {
    let range = bounds.relative(to: self)
    precondition(range.lowerBound >= 0 && range.upperBound <= count)
    return BorrowedArray(UnsafeBufferPointer(rebasing: memory[range]))
  }

  @inlinable package func withContiguousStorageIfAvailable<Result>(
    _ body: (UnsafeBufferPointer<Element>) throws -> Result
  ) rethrows -> Result? {
    try body(memory)
  }
}

extension Array {
  /// Lends the elements for the length of a call.
  @inlinable package func borrowing<Result>(_ body: (BorrowedArray<Element>) throws -> Result)
    rethrows -> Result
  {
    try withUnsafeBufferPointer { try body(BorrowedArray($0)) }
  }
}

/// The elements of a collection, in place or captured.
package struct Elements: RandomAccessCollection {
  private let start: UnsafeRawPointer?
  /// `nil` where `start` points at captured `Value`s.
  private let layout: Layout?
  package let endIndex: Int
  private var lifetime: Lifetime = Lifetime()

  init(_ storage: Storage, of layout: Layout, within lifetime: Lifetime) {
    self.lifetime = lifetime
    self.start = storage.start
    self.layout = layout
    self.endIndex = storage.count
  }

  init(_ captured: UnsafeBufferPointer<Value>) {
    self.start = UnsafeRawPointer(captured.baseAddress)
    self.layout = nil
    self.endIndex = captured.count
  }

  package var startIndex: Int { 0 }

  package subscript(index: Int) -> Value {
    precondition(index >= 0 && index < endIndex)
    let start = start.unsafelyUnwrapped
    guard let layout else { return start.assumingMemoryBound(to: Value.self)[index] }
    return Value(layout: layout, address: start + index &* layout.details.stride, within: lifetime)
  }

  /// How many entries at the start, and how many others at the end, are proved the same by their bytes.
  static func untouchedEnds(
    of old: (keys: Elements, values: Elements), in new: (keys: Elements, values: Elements)
  ) -> (start: Int, end: Int) {
    func count(atEnd: Bool) -> Int {
      let count = old.values.untouchedCount(in: new.values, atEnd: atEnd)
      return old.keys.start == old.values.start
        ? count : Swift.min(count, old.keys.untouchedCount(in: new.keys, atEnd: atEnd))
    }
    let (start, shorter) = (count(atEnd: false), Swift.min(old.values.count, new.values.count))
    return (start, start == shorter ? 0 : Swift.min(count(atEnd: true), shorter - start))
  }

  private func untouchedCount(in other: Elements, atEnd: Bool) -> Int {
    guard let layout, layout == other.layout, layout.size > 0, count > 16 else { return 0 }
    func bytes(of elements: Elements) -> Bytes {
      let first = elements.start?.assumingMemoryBound(to: UInt8.self)
      return Bytes(UnsafeBufferPointer(start: first, count: elements.count * layout.details.stride))
    }
    return bytes(of: self).commonCount(with: bytes(of: other), atEnd: atEnd) / layout.details.stride
  }
}

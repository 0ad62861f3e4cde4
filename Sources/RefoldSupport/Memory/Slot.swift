/// The place of one value whose type is known only to the code that made it.
///
/// Slots let the engine pass a user's states and actions around without being generic over them.
/// Each method must be called with the type that the slot holds, which a debug build checks where it is known.
@usableFromInline
package struct Slot {
  @usableFromInline package let address: UnsafeMutableRawPointer

  #if DEBUG
    @usableFromInline let type: Any.Type?
  #endif

  @inlinable package init(_ address: UnsafeRawPointer, holding type: Any.Type? = nil) {
    self.address = UnsafeMutableRawPointer(mutating: address)
    #if DEBUG
      self.type = type
    #endif
  }

  /// The same place, for reading as another type that is laid out alike.
  @inlinable package var unchecked: Slot { Slot(address) }

  @inlinable @inline(__always)
  func pointer<T>(to _: T.Type) -> UnsafeMutablePointer<T> {
    #if DEBUG
      precondition(
        type == nil || type == T.self, "a slot of \(type ?? T.self) was used as \(T.self)")
    #endif
    return address.assumingMemoryBound(to: T.self)
  }

  /// The slot of a part that lies so many bytes in.
  @inlinable package func advanced(by offset: Int) -> Slot { Slot(address + offset) }

  /// Fills an empty slot.
  @inlinable @inline(__always)
  package func initialize<T>(to value: consuming T) {
    pointer(to: T.self).initialize(to: value)
  }

  /// Empties this slot, and any that follow it in a row of `count`.
  @inlinable package func destroy<T>(_: T.Type, count: Int = 1) {
    pointer(to: T.self).deinitialize(count: count)
  }

  /// A copy of the value.
  @inlinable @inline(__always)
  package func load<T>(as _: T.Type) -> T {
    pointer(to: T.self).pointee
  }

  @inlinable @inline(__always)
  package func modify<T, Result>(_ body: (inout T) -> Result) -> Result {
    body(&pointer(to: T.self).pointee)
  }

  /// Lends the value where it is. A copy of a state would retain everything in it.
  @inlinable @inline(__always)
  package func lend<T, Result>(to body: (T) -> Result) -> Result {
    modify { Self.pass(&$0, to: body) }
  }

  /// Lends this value to be changed, and another to be read.
  @inlinable @inline(__always)
  package func modify<T, Other, Result>(with other: Slot, _ body: (inout T, Other) -> Result)
    -> Result
  {
    modify { value in other.modify { Self.pass(&value, &$0, to: body) } }
  }

  /// The value that `fill` puts in an empty slot.
  @inlinable package static func taking<T>(_: T.Type, from fill: (Slot) throws -> Void) throws -> T
  {
    let memory = UnsafeMutablePointer<T>.allocate(capacity: 1)
    defer { memory.deallocate() }
    try fill(Slot(memory, holding: T.self))
    return memory.move()
  }

  /// Swift copies a value that it loads through a pointer, but hands an `inout` one on in place.
  @inlinable @inline(never)
  static func pass<T, Result>(_ value: inout T, to body: (T) -> Result) -> Result {
    body(value)
  }

  @inlinable @inline(never)
  static func pass<T, Other, Result>(
    _ value: inout T, _ other: inout Other, to body: (inout T, Other) -> Result
  ) -> Result {
    body(&value, other)
  }
}

extension Array {
  /// Lends each element where it is.
  @inlinable package func lendEach(to visit: (Slot) -> Void) {
    if isEmpty { return }
    withUnsafeBufferPointer { elements in
      for index in elements.indices {
        visit(Slot(elements.baseAddress.unsafelyUnwrapped + index, holding: Element.self))
      }
    }
  }
}

/// A view of one Swift value that no longer changes. It owns nothing: an `Arena` does.
///
/// A value that holds no reference is read in place, through its layout. One that does is
/// *captured*: its parts were copied out one by one, and `parts` lists them.
package struct Value {
  struct Parts {
    var values: UnsafeBufferPointer<Value>
    /// An enum's case, a reference's target, or a collection's count.
    var tag: Int
    /// For an object or a reference to one, the object.
    var object: CapturedObject?
  }

  package let layout: Layout
  let lifetime: Lifetime
  private let place: (address: UnsafeRawPointer, parts: UnsafeMutablePointer<Parts>?)

  var address: UnsafeRawPointer {
    lifetime.confirm()
    return place.address
  }

  var parts: UnsafeMutablePointer<Parts>? {
    lifetime.confirm()
    return place.parts
  }

  /// A view of live memory. If the layout may hold a reference, capture it before reading.
  package init(layout: Layout, in slot: Slot) {
    self.init(layout: layout, address: slot.address)
  }

  init(layout: Layout, address: UnsafeRawPointer, within lifetime: Lifetime = Lifetime()) {
    self.layout = layout
    self.lifetime = lifetime
    self.place = (address, nil)
  }

  init(layout: Layout, parts values: UnsafeBufferPointer<Value>, tag: Int = 0, in arena: Arena) {
    let parts = arena.allocate(Parts.self, count: 1)
    parts.initialize(to: Parts(values: values, tag: tag))
    self.layout = layout
    self.lifetime = arena.lifetime
    self.place = (UnsafeRawPointer(parts), parts)
  }

  /// A captured value that is in no arena.
  init(layout: Layout, parts: UnsafeMutablePointer<Parts>) {
    self.layout = layout
    self.lifetime = Lifetime()
    self.place = (UnsafeRawPointer(parts), parts)
  }

  package var kind: Layout.Kind { layout.kind }

  /// Whether a walk must go on in a fresh stack to enter it.
  var needsFreshStack: Bool { if case .leaf = kind { false } else { Stack.isLow } }

  /// Whether a plain copy of the original value could have changed after it was made.
  package var holdsReference: Bool { parts != nil }

  /// Whether a live value shares anything that can change with its copies.
  package func sharesStorage() throws(ReflectionError) -> Bool {
    guard layout.traits.contains(.sharedStorage) else { return false }
    let scratch = Arena()
    let captured = try scratch.capture(self, numbering: Numbering())
    return captured.holdsReference || captured.layout != layout.shown
  }

  /// The raw value of a struct that is no more than that, and otherwise the value itself.
  package var shown: Value {
    parts == nil ? Value(layout: layout.shown, address: address, within: lifetime) : self
  }

  /// Where the value itself is. Only for one that is not captured.
  package var slot: Slot { Slot(address, holding: layout.type) }

  /// The value's own bytes. Only for one that is not captured.
  var bytes: Bytes {
    Bytes(
      UnsafeBufferPointer(start: address.assumingMemoryBound(to: UInt8.self), count: layout.size))
  }

  /// The value itself. Only for one that is not captured.
  package var loaded: Any { layout.operations.load(from: address) }

  package func field(_ index: Int) -> Value {
    if let parts { return parts.pointee.values[index] }
    let field = layout.fields[index]
    return Value(layout: field.layout, address: address + field.offset, within: lifetime)
  }

  /// What an optional holds.
  package var wrapped: Value? {
    if let parts { return parts.pointee.values.first }
    guard layout.metadata.enumTag(at: address) == 0, let element = layout.element else {
      return nil
    }
    return Value(layout: element, address: address, within: lifetime)
  }

  /// Whether this is `nil`, `.some(nil)`, `.some(.some(nil))` and so on.
  var endsInNil: Bool {
    var value = self
    while value.kind == .optional {
      guard let wrapped = value.wrapped else { return true }
      value = wrapped
    }
    return false
  }

  /// The index of an enum value's case in its layout.
  package var tag: Int { parts?.pointee.tag ?? layout.metadata.enumTag(at: address) }

  package var caseName: Name { layout.cases[tag].name }

  package func payload(in arena: Arena) -> Value? {
    if let parts { return parts.pointee.values.first }
    let enumCase = layout.cases[tag]
    guard let payload = enumCase.payload else { return nil }
    // The copy retains nothing; the original keeps alive whatever both refer to.
    let copy = arena.allocate(layout.size, alignment: layout.details.alignment)
    copy.copyMemory(from: address, byteCount: layout.size)
    layout.metadata.removeEnumTag(at: copy)
    guard enumCase.isIndirect else {
      return Value(layout: payload, address: copy, within: arena.lifetime)
    }
    let box = copy.load(as: UnsafeRawPointer.self)
    return Value(layout: payload, address: box + payload.offsetInBox, within: lifetime)
  }

  /// What a dynamic value holds.
  package func opened(in arena: Arena) -> Value {
    if let parts { return parts.pointee.values[0] }
    return arena.store(loaded, layout.options)
  }

  /// The name of the type that a dynamic value holds.
  package func dynamicTypeName(in arena: Arena) -> Name {
    layout.type == Typeless.self ? layout.name : opened(in: arena).layout.name
  }

  /// The value inside any optionals and existentials; `nil` if one of them is nil.
  package func unwrapped(in arena: Arena) -> Value? {
    switch kind {
    case .optional: wrapped?.unwrapped(in: arena)
    case .dynamic: opened(in: arena).unwrapped(in: arena)
    default: shown
    }
  }

  /// As `unwrapped(in:)`, and for a reference the object that it leads to.
  ///
  /// - Parameter root: What to search for the object, where the value is from a log and so has only its name.
  package func resolved(in arena: Arena, within root: Value? = nil) -> Value? {
    guard let value = unwrapped(in: arena) else { return nil }
    guard value.kind == .reference else { return value }
    return value.object?.value.unwrapped(in: arena)
      ?? root?.first(in: arena) { $0.kind == .object && $0.parts?.pointee.tag == value.tag }
      ?? value
  }

  /// The values directly inside this one, a dictionary's keys among them.
  package func children(in arena: Arena) -> Children { Children(of: self, in: arena) }

  /// A value like this one, with other `children`.
  package func replacingChildren(with children: [Value], in arena: Arena) -> Value {
    let count = kind.hasKeys ? children.count / 2 : children.count
    return arena.node(layout, parts: children, tag: kind == .enumeration ? tag : count)
  }

  /// Whether the value, or a part of it at any depth, passes a test.
  package func contains(in arena: Arena, where passes: (Value) -> Bool) -> Bool {
    first(in: arena, where: passes) != nil
  }

  private func first(in arena: Arena, where passes: (Value) -> Bool) -> Value? {
    var pending = [self]
    while let value = pending.popLast() {
      if passes(value) { return value }
      pending += value.children(in: arena)
    }
    return nil
  }

  /// True proves that this copy is still the same as the live value that it was made from.
  package func isUntouched(in live: Value) -> Bool {
    layout == live.layout && hasSameBytes(as: live)
  }

  /// True proves that two values of one layout are the same. False proves nothing: padding and
  /// separate but equal buffers differ too.
  @inline(__always)
  func hasSameBytes(as other: Value) -> Bool {
    guard parts == nil, other.parts == nil else { return parts == other.parts }
    func isSame<Word: BitwiseCopyable & Equatable>(_: Word.Type, at offset: Int) -> Bool {
      address.loadUnaligned(fromByteOffset: offset, as: Word.self)
        == other.address.loadUnaligned(fromByteOffset: offset, as: Word.self)
    }
    let size = layout.size
    if size == 1 { return isSame(UInt8.self, at: 0) }
    guard size >= 8 else { return (0..<size).allSatisfy { isSame(UInt8.self, at: $0) } }
    // The last block may overlap the one before.
    guard size > 16 else { return isSame(UInt64.self, at: 0) && isSame(UInt64.self, at: size &- 8) }
    var offset = 0
    while offset < size &- 16 {
      guard isSame(SIMD2<UInt64>.self, at: offset) else { return false }
      offset &+= 16
    }
    return isSame(SIMD2<UInt64>.self, at: size &- 16)
  }
}

/// A view of one Swift value that no longer changes. It owns nothing: an `Arena` does.
///
/// A value that holds no reference is read in place, through its layout. One that does is
/// *captured*: its parts were copied out one by one, and `parts` lists them.
package struct Value {
  struct Parts {
    var values: UnsafeBufferPointer<Value>
    /// An enum's case, or how many objects up a cycle points.
    var tag: Int
  }

  package let layout: Layout
  let address: UnsafeRawPointer
  let parts: UnsafePointer<Parts>?

  /// A view of live memory. If the layout may hold a reference, capture it before reading.
  package init(layout: Layout, in slot: Slot) {
    self.init(layout: layout, address: slot.address)
  }

  init(layout: Layout, address: UnsafeRawPointer) {
    self.layout = layout
    self.address = address
    self.parts = nil
  }

  init(layout: Layout, parts values: UnsafeBufferPointer<Value>, tag: Int = 0, in arena: Arena) {
    let parts = arena.allocate(Parts.self, count: 1)
    parts.initialize(to: Parts(values: values, tag: tag))
    self.layout = layout
    self.address = UnsafeRawPointer(parts)
    self.parts = UnsafePointer(parts)
  }

  package var kind: Layout.Kind { layout.kind }

  /// Whether a plain copy of the original value could have changed after it was made.
  package var holdsReference: Bool { parts != nil }

  /// Where the value itself is. Only for one that is not captured.
  package var slot: Slot { Slot(address) }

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
    return Value(layout: field.layout, address: address + field.offset)
  }

  /// What an optional holds.
  package var wrapped: Value? {
    if let parts { return parts.pointee.values.first }
    guard layout.metadata.enumTag(at: address) == 0, let element = layout.element else {
      return nil
    }
    return Value(layout: element, address: address)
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
    guard enumCase.isIndirect else { return Value(layout: payload, address: copy) }
    let box = copy.load(as: UnsafeRawPointer.self)
    return Value(layout: payload, address: payload.metadata.address(inBox: box))
  }

  /// What a dynamic value holds.
  package func opened(in arena: Arena) -> Value {
    if let parts { return parts.pointee.values[0] }
    return arena.store(loaded, without: layout.exclusions)
  }

  /// The value inside any optionals and existentials; `nil` if one of them is nil.
  package func unwrapped(in arena: Arena) -> Value? {
    switch kind {
    case .optional: wrapped?.unwrapped(in: arena)
    case .dynamic: opened(in: arena).unwrapped(in: arena)
    default: self
    }
  }

  /// An array's or a set's elements, or a dictionary's values, in storage order.
  package func elements(in arena: Arena) -> Elements {
    entries(in: arena).values
  }

  /// As `elements(in:)`, with a dictionary's keys. A set's members are their own keys.
  package func entries(in arena: Arena) -> (keys: Elements, values: Elements) {
    if let all = parts?.pointee.values {
      guard kind == .dictionary else { return (Elements(all), Elements(all)) }
      let half = all.count / 2
      return (Elements(.init(rebasing: all[..<half])), Elements(.init(rebasing: all[half...])))
    }
    guard let container = layout.details.container, let element = layout.element else {
      preconditionFailure("only a collection has elements")
    }
    let contents = container.contents(at: address, in: arena)
    let values = Elements(contents.elements, of: element)
    return (layout.key.map { Elements(contents.keys, of: $0) } ?? values, values)
  }

  /// The entries of a set or a dictionary in the order in which they are shown.
  package func sortedEntries(in arena: Arena, depth: WalkDepth = .root) -> [(
    key: Value, value: Value
  )] {
    let (keys, values) = entries(in: arena)
    return Array(zip(keys, values)).sorted { a, b in
      let byKey = Comparison.order(a.0, b.0, in: arena, depth: depth)
      return (byKey != 0 ? byKey : Comparison.order(a.1, b.1, in: arena, depth: depth)) < 0
    }
  }

  /// The values directly inside this one, a dictionary's keys among them.
  func children(in arena: Arena) -> [Value] {
    switch kind {
    case .leaf, .cycle, .opaque, .mirrored, .unreadable: return []
    case .record, .object: return layout.fields.indices.map(field)
    case .optional: return wrapped.map { [$0] } ?? []
    case .dynamic: return [opened(in: arena)]
    case .enumeration: return payload(in: arena).map { [$0] } ?? []
    case .array, .set: return Array(elements(in: arena))
    case .dictionary:
      let (keys, values) = entries(in: arena)
      return Array(keys) + values
    }
  }

  /// Whether the value, or a part of it at any depth, passes a test.
  package func contains(in arena: Arena, where passes: (Value) -> Bool) -> Bool {
    var pending = [self]
    while let value = pending.popLast() {
      if passes(value) { return true }
      pending += value.children(in: arena)
    }
    return false
  }

  /// The stored `id` of an array element, or else its `Identifiable` one.
  package func identity(in arena: Arena) -> Value? {
    if let index = layout.details.idField { return field(index) }
    if kind == .dynamic { return opened(in: arena).identity(in: arena) }
    guard layout.details.isIdentifiable, parts == nil,
      let identifiable = loaded as? any Identifiable
    else { return nil }
    let id = arena.store(identifiable.id)
    return id.layout.mayHoldReference ? nil : id
  }

  /// True proves that two values of one layout are the same. False proves nothing: padding and
  /// separate but equal buffers differ too.
  @inline(__always)
  func hasSameBytes(as other: Value) -> Bool {
    guard parts == nil, other.parts == nil else { return false }
    func isSame<Word: BitwiseCopyable & Equatable>(_: Word.Type, at offset: Int) -> Bool {
      address.loadUnaligned(fromByteOffset: offset, as: Word.self)
        == other.address.loadUnaligned(fromByteOffset: offset, as: Word.self)
    }
    let size = layout.size
    guard size >= 8 else { return (0..<size).allSatisfy { isSame(UInt8.self, at: $0) } }
    var offset = 0
    while offset < size &- 8 {
      guard isSame(UInt64.self, at: offset) else { return false }
      offset &+= 8
    }
    // The last word may overlap the one before.
    return isSame(UInt64.self, at: size &- 8)
  }
}

/// Making a value in place, for a layout that is for recording.
///
/// Each method either fills its target or throws and leaves it empty, provided that its closure does the same.
extension Layout {
  /// Fills the recipe's parts of a struct or a tuple in turn.
  package func buildParts(in target: Slot, _ build: (Int, Slot) throws -> Void) rethrows {
    let parts = parts
    // A log need not have a C struct's unlisted bytes.
    if details.isOfToolchain, details.isTrivial {
      target.address.initializeMemory(as: UInt8.self, repeating: 0, count: size)
    }
    var index = 0
    defer { if index < parts.count { Self.destroy(parts.part(..<index), in: target) } }
    while index < parts.count {
      try build(index, target.advanced(by: parts[index].offset))
      index &+= 1
    }
  }

  /// As `buildParts`, for a class. No initializer runs.
  package func buildObject(in target: Slot, _ build: (Int, Slot) throws -> Void) throws {
    try SystemRuntime.makeObject(of: metadata, in: target) { try buildParts(in: $0, build) }
  }

  /// - Parameter build: Is called only for a case with a payload.
  package func buildCase(_ tag: Int, in target: Slot, _ build: (Layout, Slot) throws -> Void) throws
  {
    if let payload = cases[tag].payload {
      if cases[tag].isIndirect {
        try SystemRuntime.makeBox(of: payload, in: target) { try build(payload, $0) }
      } else {
        try build(payload, target.unchecked)
      }
    }
    metadata.setEnumTag(tag, at: target.address)
  }

  /// Makes an optional of the wrapped value that is in `target` already.
  package func wrap(in target: Slot) {
    metadata.setEnumTag(0, at: target.address)
  }

  package func buildNil(in target: Slot) {
    metadata.setEnumTag(1, at: target.address)
  }

  /// Makes a collection of so many elements, or a converted value of its one substitute.
  package func assemble(count: Int, in target: Slot, from next: (Slot) throws -> Void) throws {
    guard let assembler = recipe.assembler else { throw AssemblyError.invalid(type) }
    try assembler.assemble(count: count, in: target, from: next)
  }

  /// As `assemble`, for a converted value that is in `target` already.
  package func restore(_ target: Slot, from substitute: (Slot) throws -> Void) throws {
    try details.conversion?.restore(valueIn: target, from: substitute)
  }

  /// The value that `build` makes.
  package func value(builtBy build: (Slot) throws -> Void) throws -> Any {
    try operations.take(from: build)
  }

  /// Returns false, and leaves `target` empty, for a value that cannot stand where this type does.
  package func store(_ value: Any, in target: Slot) -> Bool {
    guard let fitting = operations.cast(value) else { return false }
    operations.store(fitting, at: target.address)
    return true
  }

  package func destroy(_ target: Slot) {
    operations.destroy(at: target.address)
  }

  /// Puts a value of this type in the place of the one in `target`.
  package func replace(_ target: Slot, with value: Any) {
    operations.destroy(at: target.address)
    operations.store(value, at: target.address)
  }

  /// Whether an existential, or a field of this class, can hold a value of `other`.
  package func canHold(_ other: Any.Type) -> Bool {
    guard !metadata.isClass else { return TypeMetadata(other).lineage.contains { $0.type == type } }
    return SystemRuntime.type(other, hasProtocolsOf: metadata)
  }

  /// Where a field of the struct or the object in `owner` is.
  package func slot(ofField index: Int, in owner: Slot) -> Slot {
    let base = kind == .object ? Slot(owner.unchecked.load(as: UnsafeRawPointer.self)) : owner
    return base.advanced(by: fields[index].offset)
  }

  /// Lends an enum's payload to be changed. Returns false for another case, or a box that copies share.
  package func modifyPayload(ofCase tag: Int, in target: Slot, _ modify: (Layout) throws -> Void)
    rethrows -> Bool
  {
    guard metadata.enumTag(at: target.address) == tag, !cases[tag].isIndirect,
      let payload = cases[tag].payload
    else { return false }
    metadata.removeEnumTag(at: target.address)
    defer { metadata.setEnumTag(tag, at: target.address) }
    try modify(payload)
    return true
  }

  private static func destroy(_ parts: BorrowedArray<Field>, in owner: Slot) {
    for part in parts {
      let slot = owner.advanced(by: part.offset)
      if part.isRestOfWrapper {
        destroy(part.layout.parts, in: slot)
      } else if part.isWeak {
        slot.destroy(WeakReference.self)
      } else {
        part.layout.operations.destroy(at: slot.address)
      }
    }
  }
}

private struct WeakReference {
  weak var object: AnyObject?
}

extension Layout.Field {
  /// The class of a weak or optional field; `nil` for any other.
  package var optionalClass: Layout? {
    layout.kind == .optional && layout.element?.recipe.isClass == true ? layout.element : nil
  }

  /// Fills a weak or optional field.
  package func buildNil(in target: Slot) {
    guard isWeak else { return layout.buildNil(in: target) }
    // A weak existential has witness tables after its reference.
    target.address.initializeMemory(as: UInt8.self, repeating: 0, count: layout.size)
    target.initialize(to: WeakReference())
  }

  /// Changes a weak field, or one that has an `optionalClass`.
  package func assign(_ object: AnyObject?, to target: Slot) {
    if isWeak {
      target.modify { (reference: inout WeakReference) in reference.object = object }
    } else {
      target.modify { (reference: inout AnyObject?) in reference = object }
    }
  }
}

/// Generic arguments, and what a class's descriptor says of it.
extension TypeMetadata {
  /// Where a struct's or an enum's arguments are, if it has any.
  var genericArguments: UnsafeRawPointer { address + 2 * wordSize }

  /// Whether it is a struct with one generic parameter, of which it requires nothing.
  var takesAnyOneArgument: Bool {
    guard RuntimeCheck.agreesWithMirror, kind == .structure, let descriptor,
      TypeDescriptor(address: descriptor).isGeneric
    else { return false }
    let counts = [36, 38, 40].map { descriptor.load(fromByteOffset: $0, as: UInt16.self) }
    let hasPackOrValue = descriptor.load(fromByteOffset: 42, as: UInt16.self) != 0
    return counts == [1, 0, 1] && !hasPackOrValue
  }

  /// Only for a type that `takesAnyOneArgument`.
  var soleGenericArgument: Any.Type { genericArguments.load(as: Any.Type.self) }

  /// The same generic struct with another argument. Only for one that `takesAnyOneArgument`.
  func specialized(with argument: Any.Type) -> Any.Type? {
    typealias Accessor = @convention(c) (Int, UnsafeRawPointer) -> UnsafeRawPointer
    guard let accessor = descriptor.flatMap({ ($0 + 12).relativeTarget }) else { return nil }
    let access = unsafeBitCast(accessor, to: Accessor.self)
    return unsafeBitCast(access(0, TypeMetadata(argument).address), to: Any.Type.self)
  }

  /// Where a Swift class's last field ends.
  var instanceSize: Int { Int(classFacts.load(fromByteOffset: 8, as: UInt32.self)) }
  var instanceAlignmentMask: Int { Int(classFacts.load(fromByteOffset: 12, as: UInt16.self)) }

  private var classFacts: UnsafeRawPointer {
    #if canImport(ObjectiveC)
      address + 5 * wordSize
    #else
      address + 2 * wordSize
    #endif
  }

  var isClass: Bool { kind == .object || kind == .objectiveCObject || kind == .foreignObject }

  /// Whether it is Foundation's, or written in Objective-C.
  var isSystemClass: Bool { isClass && (kind != .object || isOfToolchain(type)) }

  /// Whether it comes with Swift or the operating system, whose types' storage is their own affair.
  var isOfSystem: Bool {
    guard kind == .structure || kind == .enumeration || isClass else { return false }
    return isSystemClass || isOfToolchain(type)
      || SystemModules.ofThisProcess.locked { $0.declare(type) }
  }

  /// True of an enum from C, an `@objc` one, and one that was built without reflection metadata.
  var isEnumWithoutCaseNames: Bool {
    kind == .enumeration && RuntimeCheck.agreesWithMirror && enumCases?.isEmpty != false
  }

  var soleProperty: StoredProperty? {
    guard let stored = storedProperties, stored.count == 1, stored[0].ownership == .strong else {
      return nil
    }
    return stored[0]
  }

  var isManagedBuffer: Bool { managedBufferName != nil }

  /// Whether it has elements after its fields, of which the runtime knows nothing.
  var hasTailElements: Bool { managedBufferName.map { !namesSystemLock($0) } ?? false }

  private var managedBufferName: String? {
    lineage.lazy.map { _typeName($0.type) }.first { $0.hasPrefix("Swift.ManagedBuffer") }
  }
}

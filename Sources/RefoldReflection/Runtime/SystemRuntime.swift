/// The functions of the Swift runtime that Swift itself does not declare.
enum SystemRuntime {
  private typealias Address = UnsafeRawPointer

  private static let allocateObject = systemFunction(
    "swift_allocObject", as: (@convention(c) (Address, Int, Int) -> Address).self)
  private static let deallocateObject = systemFunction(
    "swift_deallocUninitializedObject", as: (@convention(c) (Address, Int, Int) -> Void).self)
  private static let allocateBox = systemFunction(
    "swift_allocBox", as: (@convention(c) (Address) -> Address).self)
  private static let deallocateBox = systemFunction(
    "swift_deallocBox", as: (@convention(c) (Address) -> Void).self)
  private static let findConformance = systemFunction(
    "swift_conformsToProtocol", as: (@convention(c) (Address, Address) -> Address?).self)
  private static let instantiateChecked = systemFunction(
    "_swift_instantiateCheckedGenericMetadata",
    as: (@convention(c) (Address, Address?, Int) -> Address?).self)

  /// Puts a new object in `target`, once `fill` has set all its fields. If that throws, no `deinit` runs.
  static func makeObject(of type: TypeMetadata, in target: Slot, fill: (Slot) throws -> Void) throws
  {
    guard let allocateObject, let deallocateObject else { throw AssemblyError.noRuntime }
    let object = allocateObject(type.address, type.instanceSize, type.instanceAlignmentMask)
    do {
      try fill(Slot(object))
    } catch {
      deallocateObject(object, type.instanceSize, type.instanceAlignmentMask)
      throw error
    }
    target.unchecked.initialize(to: object)
  }

  /// Puts in `target` the box of an `indirect` case.
  static func makeBox(of payload: Layout, in target: Slot, fill: (Slot) throws -> Void) throws {
    guard let allocateBox, let deallocateBox else { throw AssemblyError.noRuntime }
    let box = allocateBox(payload.metadata.address)
    do {
      try fill(Slot(box + payload.offsetInBox))
    } catch {
      deallocateBox(box)
      throw error
    }
    target.unchecked.initialize(to: box)
  }

  /// Whether a type has the Swift protocols of an existential. Where that cannot be told, a cast will.
  static func type(_ type: Any.Type, hasProtocolsOf existential: TypeMetadata) -> Bool {
    (existential.protocols ?? []).allSatisfy { descriptor in
      let isObjectiveC = Int(bitPattern: descriptor) & 1 != 0
      guard !isObjectiveC, let findConformance else { return true }
      return findConformance(TypeMetadata(type).address, descriptor) != nil
    }
  }

  static func instantiate(_ descriptor: TypeDescriptor, with arguments: [Any.Type]) -> Any.Type? {
    arguments.withUnsafeBytes {
      instantiateChecked?(descriptor.address, $0.baseAddress, arguments.count)
    }
    .map { unsafeBitCast($0, to: Any.Type.self) }
  }
}

/// The name of an enum value's case, whatever its description or its mirror says.
package func caseName(of value: Any) -> String? {
  _openExistential(value, do: runtimeCaseName).map { String(cString: $0) }
}

@_silgen_name("swift_EnumCaseName")
private func runtimeCaseName<T>(_ value: T) -> UnsafePointer<CChar>?

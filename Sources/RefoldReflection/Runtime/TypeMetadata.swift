/// What the Swift runtime knows of a type, read where `Mirror` reads it.
///
/// The offsets in this file are part of Swift's stable ABI. `RuntimeCheck` compares what they
/// yield with `Mirror` before any of it is trusted.
struct TypeMetadata {
  enum Kind: Int {
    case object = 0
    case structure = 0x200
    case enumeration = 0x201
    case optional = 0x202
    case foreignObject = 0x203
    case tuple = 0x301
    case existential = 0x303
    case metatype = 0x304
    case objectiveCObject = 0x305
    case existentialMetatype = 0x306
    case constrainedExistential = 0x307
    case inlineArray = 0x308
  }

  struct StoredProperty {
    var name: String
    var type: Any.Type
    var offset: Int
    var ownership: Ownership = .strong
  }

  enum Ownership {
    case strong, weak, unowned
  }

  struct EnumCase {
    var name: String
    var payload: Any.Type?
    var isIndirect: Bool
  }

  let type: Any.Type

  init(_ type: Any.Type) {
    self.type = type
  }

  /// `nil` for functions and the compiler's built-in types.
  var kind: Kind? {
    let word = address.load(as: Int.self)
    let isClassPointer = word > 0x7FF
    return isClassPointer ? .object : Kind(rawValue: word)
  }

  var superclass: TypeMetadata? { _getSuperclass(type).map(TypeMetadata.init) }
  var size: Int { witness(8) }
  var stride: Int { witness(9) }
  var alignment: Int { Int(flags & 0xFF) + 1 }
  var isTrivial: Bool { flags & 0x1_0000 == 0 }
  var isCopyable: Bool { flags & 0x80_0000 == 0 }

  /// The stored properties, inherited ones first; `nil` if the type has no reflection metadata.
  var storedProperties: [StoredProperty]? {
    if kind == .inlineArray {
      let element = TypeMetadata(address.load(fromByteOffset: 2 * wordSize, as: Any.Type.self))
      let count = address.load(fromByteOffset: wordSize, as: Int.self)
      return (0..<count).map {
        StoredProperty(name: "", type: element.type, offset: $0 * element.stride)
      }
    }
    if hidesProperties { return nil }
    let properties = (0..<reflectedChildCount(type)).map { index in
      var details = ReflectedField()
      let fieldType = reflectedChildType(type, index, &details)
      defer { details.free?(details.name) }
      return StoredProperty(
        name: details.name.map { String(cString: $0) } ?? "", type: fieldType,
        offset: reflectedChildOffset(type, index),
        ownership: details.isStrong ? .strong : isWeak(propertyAt: index) ? .weak : .unowned)
    }
    return kind != .tuple && properties.contains { $0.name.isEmpty } ? nil : properties
  }

  /// The cases in tag order; `nil` if the enum has no reflection metadata.
  var enumCases: [EnumCase]? {
    guard let descriptor, fieldDescriptor != nil else { return nil }
    var cases: [EnumCase] = []
    for record in fieldRecords {
      guard let name = (record + 8).relativeTarget else { return nil }
      var payload: Any.Type?
      if let mangled = (record + 4).relativeTarget {
        let genericArguments = address + 2 * wordSize
        payload = typeInContext(
          mangled, length(ofMangledName: mangled), descriptor, genericArguments)
        if payload == nil { return nil }
      }
      cases.append(
        EnumCase(
          name: String(cString: name.assumingMemoryBound(to: CChar.self)), payload: payload,
          isIndirect: record.load(as: UInt32.self) & 1 != 0))
    }
    return cases
  }

  /// The descriptors of an existential's protocols; `nil` for any other type.
  var protocols: [UnsafeRawPointer]? {
    guard kind == .existential else { return nil }
    let hasSuperclass = address.load(fromByteOffset: wordSize, as: UInt32.self) & 0x4000_0000 != 0
    let first = address + wordSize + 8 + (hasSuperclass ? wordSize : 0)
    let count = Int(address.load(fromByteOffset: wordSize + 4, as: UInt32.self))
    return (0..<count).map { first.load(fromByteOffset: $0 * wordSize, as: UnsafeRawPointer.self) }
  }

  /// The struct, enum or class that a descriptor describes; `nil` if it is generic.
  static func type(describedAt descriptor: UnsafeRawPointer) -> Any.Type? {
    let flags = descriptor.load(as: UInt32.self)
    let (isNominal, isGeneric) = ((16...18).contains(flags & 0x1F), flags & 0x80 != 0)
    guard isNominal, !isGeneric, let accessor = (descriptor + 12).relativeTarget else { return nil }
    let access = unsafeBitCast(accessor, to: (@convention(c) (Int) -> UnsafeRawPointer).self)
    return unsafeBitCast(access(0), to: Any.Type.self)
  }

  /// The index in `enumCases` of the value at `value`. For an optional, 0 is `some`.
  func enumTag(at value: UnsafeRawPointer) -> Int {
    let read: @convention(c) (UnsafeRawPointer, UnsafeRawPointer) -> UInt32 = witness(11)
    return Int(read(value, address))
  }

  /// Clears the tag bits of an enum value, which leaves its payload.
  func removeEnumTag(at value: UnsafeMutableRawPointer) {
    let project: @convention(c) (UnsafeMutableRawPointer, UnsafeRawPointer) -> Void = witness(12)
    project(value, address)
  }

  /// Makes the memory at `value` the payload-free case `tag`.
  func setEnumTag(_ tag: Int, at value: UnsafeMutableRawPointer) {
    let inject: @convention(c) (UnsafeMutableRawPointer, UInt32, UnsafeRawPointer) -> Void =
      witness(13)
    inject(value, UInt32(tag), address)
  }

  /// Where a value of this type lies in the heap box of an `indirect` case.
  func address(inBox box: UnsafeRawPointer) -> UnsafeRawPointer {
    box + max(2 * wordSize, alignment)
  }

  private var address: UnsafeRawPointer { unsafeBitCast(type, to: UnsafeRawPointer.self) }
  private var wordSize: Int { MemoryLayout<Int>.size }
  private var flags: UInt32 { witness(10) }

  /// `nil` for a tuple or an Objective-C class.
  private var descriptor: UnsafeRawPointer? { contextDescriptor(type) }

  private var fieldDescriptor: UnsafeRawPointer? {
    descriptor.flatMap { ($0 + 16).relativeTarget }
  }

  /// One for each case or stored property, inherited ones first.
  private var fieldRecords: [UnsafeRawPointer] {
    let inherited = superclass?.fieldRecords ?? []
    guard let fields = fieldDescriptor else { return inherited }
    let size = Int(fields.load(fromByteOffset: 10, as: UInt16.self))
    return inherited
      + (0..<Int(fields.load(fromByteOffset: 12, as: UInt32.self))).map { fields + 16 + $0 * size }
  }

  /// The mangled type of a weak reference ends in `Xw`.
  private func isWeak(propertyAt index: Int) -> Bool {
    guard let record = fieldRecords.dropFirst(index).first,
      let name = (record + 4).relativeTarget
    else { return false }
    return UnsafeRawBufferPointer(start: name, count: Int(length(ofMangledName: name))).suffix(2)
      .elementsEqual("Xw".utf8)
  }

  /// Whether the type or a superclass has stored properties of which `Mirror` would show none.
  private var hidesProperties: Bool {
    let count = descriptor?.load(fromByteOffset: kind == .object ? 36 : 20, as: UInt32.self) ?? 0
    if count > 0, fieldDescriptor == nil { return true }
    return superclass?.hidesProperties ?? false
  }

  private func witness<Witness>(_ slot: Int) -> Witness {
    let table = address.load(fromByteOffset: -wordSize, as: UnsafeRawPointer.self)
    return table.load(fromByteOffset: slot * wordSize, as: Witness.self)
  }

  /// A mangled name ends at a zero byte, but may embed references that contain zeros.
  private func length(ofMangledName name: UnsafeRawPointer) -> UInt {
    var length = 0
    while true {
      switch name.load(fromByteOffset: length, as: UInt8.self) {
      case 0: return UInt(length)
      case 0x01...0x17: length += 5
      case 0x18...0x1F: length += 1 + wordSize
      default: length += 1
      }
    }
  }
}

extension UnsafeRawPointer {
  /// Where the 32-bit relative pointer at this address leads.
  var relativeTarget: UnsafeRawPointer? {
    let offset = load(as: Int32.self)
    return offset == 0 ? nil : self + Int(offset)
  }
}

private struct ReflectedField {
  var name: UnsafePointer<CChar>?
  var free: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
  var isStrong: Bool = false
  var isVariable: Bool = false
}

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func reflectedChildCount(_ type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func reflectedChildType(
  _ type: Any.Type, _ index: Int, _ details: UnsafeMutablePointer<ReflectedField>
) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func reflectedChildOffset(_ type: Any.Type, _ index: Int) -> Int

@_silgen_name("swift_getTypeContextDescriptor")
private func contextDescriptor(_ type: Any.Type) -> UnsafeRawPointer?

private func typeInContext(
  _ name: UnsafeRawPointer, _ length: UInt, _ context: UnsafeRawPointer,
  _ genericArguments: UnsafeRawPointer
) -> Any.Type? {
  _getTypeByMangledNameInContext(
    name.assumingMemoryBound(to: UInt8.self), length, genericContext: context,
    genericArguments: genericArguments)
}

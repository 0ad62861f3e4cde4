/// What the Swift runtime knows of a type, read where `Mirror` reads it.
///
/// The offsets in this file are part of Swift's stable ABI. `RuntimeCheck` compares what they
/// yield with `Mirror` before any of it is trusted. Failing that, only the runtime functions behind
/// `Mirror` are called, which give the fields of structs, classes and tuples.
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
    var offset: Int = 0
    var ownership: Ownership = .strong
    var isVariable: Bool = false

    /// This property of a struct, as a part of whatever has that struct as `outer`.
    func placed(in outer: StoredProperty) -> StoredProperty {
      StoredProperty(
        name: outer.name, type: type, offset: outer.offset + offset, ownership: ownership,
        isVariable: isVariable)
    }
  }

  enum Ownership {
    case strong, weak, unowned
    /// `unowned(unsafe)`
    case unmanaged
    /// A value that cannot be copied, such as a `Mutex`. The compiler leaves no word of its type.
    case noncopyable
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
  /// The type and then its superclasses.
  var lineage: [TypeMetadata] { Array(sequence(first: self, next: \.superclass)) }
  var size: Int { typeOperations(for: type).size }
  var stride: Int { typeOperations(for: type).stride }
  var alignment: Int { typeOperations(for: type).alignment }
  var isTrivial: Bool { typeOperations(for: type).isTrivial }
  var isCopyable: Bool { !RuntimeCheck.agreesWithMirror || flags & 0x80_0000 == 0 }

  /// The stored properties, inherited ones first; `nil` if the type has no reflection metadata.
  var storedProperties: [StoredProperty]? {
    if kind == .inlineArray {
      let element = TypeMetadata(address.load(fromByteOffset: 2 * wordSize, as: Any.Type.self))
      let count = address.load(fromByteOffset: wordSize, as: Int.self)
      return (0..<count).map {
        StoredProperty(name: "", type: element.type, offset: $0 * element.stride)
      }
    }
    if RuntimeCheck.agreesWithMirror, hidesProperties { return nil }
    let properties = reflectedProperties
    return kind != .tuple && properties.contains { $0.name.isEmpty } ? nil : properties
  }

  var reflectedProperties: [StoredProperty] {
    (0..<reflectedChildCount(type)).map { index in
      var details = ReflectedField()
      let reflected = TypeMetadata(reflectedChildType(type, index, &details))
      let fieldType = reflected.hasWitnesses ? reflected.type : UnsafeRawPointer.self
      defer { details.free?(details.name) }
      let isPlain = details.isStrong && fieldType != Void.self
      return StoredProperty(
        name: details.name.map { String(cString: $0) } ?? "", type: fieldType,
        offset: reflectedChildOffset(type, index),
        ownership: isPlain ? .strong : ownership(at: index, of: fieldType),
        isVariable: details.isVariable)
    }
  }

  /// The cases in tag order; `nil` if the enum has no reflection metadata.
  var enumCases: [EnumCase]? {
    guard fieldDescriptor != nil else { return nil }
    var cases: [EnumCase] = []
    for record in fieldRecords {
      let payload = record.type(in: self)
      guard let name = record.name, payload != nil || record.mangledType == nil else { return nil }
      cases.append(EnumCase(name: name, payload: payload, isIndirect: record.isIndirect))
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

  /// Makes the memory at `value`, which must hold any payload already, the case `tag`.
  func setEnumTag(_ tag: Int, at value: UnsafeMutableRawPointer) {
    let inject: @convention(c) (UnsafeMutableRawPointer, UInt32, UnsafeRawPointer) -> Void =
      witness(13)
    inject(value, UInt32(tag), address)
  }

  var address: UnsafeRawPointer { unsafeBitCast(type, to: UnsafeRawPointer.self) }
  var wordSize: Int { MemoryLayout<Int>.size }
  /// On Linux a block's type has none, and so not even a size.
  private var hasWitnesses: Bool { address.load(fromByteOffset: -wordSize, as: Int.self) != 0 }
  private var flags: UInt32 { witness(10) }

  /// `nil` for a tuple or an Objective-C class.
  var descriptor: UnsafeRawPointer? { contextDescriptor(type) }

  private var fieldDescriptor: UnsafeRawPointer? {
    descriptor.flatMap { ($0 + 16).relativeTarget }
  }

  /// One for each case or stored property, inherited ones first.
  private var fieldRecords: [FieldRecord] {
    (superclass?.fieldRecords ?? []) + (descriptor.map(FieldRecord.all) ?? [])
  }

  /// A reference's mangled type ends in its ownership. A noncopyable value's is a function that gives `()`.
  /// Swift 6.0 puts a byte of padding before the reference to that function.
  private func ownership(at index: Int, of fieldType: Any.Type) -> Ownership {
    guard RuntimeCheck.agreesWithMirror else {
      return fieldType == Void.self
        ? .strong : fieldType is any OptionalType.Type ? .weak : .unmanaged
    }
    guard let mangled = fieldRecords.dropFirst(index).first?.mangledType else { return .strong }
    if mangled.first(where: { $0 != 0xFF }) == 0x09 { return .noncopyable }
    return switch String(decoding: mangled.suffix(2), as: UTF8.self) {
    case "Xw": .weak
    case "Xo": .unowned
    case "Xu": .unmanaged
    default: .strong
    }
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

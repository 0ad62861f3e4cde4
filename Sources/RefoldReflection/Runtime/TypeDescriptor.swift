/// What the compiler writes into a program of one struct, enum or class. The layout is Swift's stable ABI.
struct TypeDescriptor: Hashable, @unchecked Sendable {
  let address: UnsafeRawPointer

  private static let classKind: UInt32 = 16
  private static let anonymousKind: UInt32 = 2

  /// The program's types called `CodingKeys`, by the types that they are declared in.
  static let codingKeys: [TypeDescriptor: TypeDescriptor] = {
    let pairs =
      MetadataSection.types.records().map(TypeDescriptor.init).compactMap { keys in
        guard keys.isNamed("CodingKeys") else { return nil }
        return (keys.isPrivate ? keys.parent?.parent : keys.parent).map { ($0, keys) }
      } as [(TypeDescriptor, TypeDescriptor)]
    return Dictionary(pairs) { first, _ in first }
  }()

  var isPrivate: Bool { parent?.kind == Self.anonymousKind }

  /// Every type with this name of its own, in any module.
  static func all(named name: String) -> [TypeDescriptor] {
    MetadataSection.types.records(withSystem: true).map(TypeDescriptor.init).filter {
      $0.isNamed(name)
    }
  }

  var isGeneric: Bool { address.load(as: UInt32.self) & 0x80 != 0 }

  /// `nil` unless the arguments are as many as it takes, and meet its requirements.
  ///
  /// - Parameter arguments: Those of any enclosing types first.
  func type(with arguments: [Any.Type] = []) -> Any.Type? {
    guard isNominal, let accessor = (address + 12).relativeTarget else { return nil }
    guard isGeneric else {
      let access = unsafeBitCast(accessor, to: (@convention(c) (Int) -> UnsafeRawPointer).self)
      return arguments.isEmpty ? unsafeBitCast(access(0), to: Any.Type.self) : nil
    }
    let header = address + (kind == Self.classKind ? 52 : 36)
    let hasPackOrValue = header.load(fromByteOffset: 6, as: UInt16.self) & 0b101 != 0
    guard !hasPackOrValue, header.load(as: UInt16.self) == arguments.count else { return nil }
    return SystemRuntime.instantiate(self, with: arguments)
  }

  private var kind: UInt32 { address.load(as: UInt32.self) & 0x1F }
  private var isNominal: Bool { (16...18).contains(kind) }

  private var parent: TypeDescriptor? {
    let isIndirect = address.load(fromByteOffset: 4, as: Int32.self) & 1 != 0
    return isIndirect ? nil : (address + 4).relativeTarget.map(TypeDescriptor.init)
  }

  private func isNamed(_ name: String) -> Bool {
    guard isNominal, let own = (address + 8).relativeTarget else { return false }
    return own.load(as: UInt8.self) == name.utf8.first
      && String(cString: own.assumingMemoryBound(to: CChar.self)) == name
  }
}

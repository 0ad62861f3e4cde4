/// One stored property or enum case, as the compiler describes it.
struct FieldRecord {
  let address: UnsafeRawPointer

  /// Those that a type's descriptor lists, which do not include inherited ones.
  static func all(in descriptor: UnsafeRawPointer) -> [FieldRecord] {
    guard let list = (descriptor + 16).relativeTarget else { return [] }
    let size = Int(list.load(fromByteOffset: 10, as: UInt16.self))
    let count = Int(list.load(fromByteOffset: 12, as: UInt32.self))
    return (0..<count).map { FieldRecord(address: list + 16 + $0 * size) }
  }

  var isIndirect: Bool { address.load(as: UInt32.self) & 1 != 0 }

  var name: String? {
    (address + 8).relativeTarget.map { String(cString: $0.assumingMemoryBound(to: CChar.self)) }
  }

  /// `nil` for a case with no payload.
  var mangledType: UnsafeRawBufferPointer? {
    guard let start = (address + 4).relativeTarget else { return nil }
    // It ends at a zero byte, but may embed references that contain zeros.
    var length = 0
    while true {
      switch start.load(fromByteOffset: length, as: UInt8.self) {
      case 0: return UnsafeRawBufferPointer(start: start, count: length)
      case 0x01...0x17: length += 5
      case 0x18...0x1F: length += 1 + MemoryLayout<Int>.size
      default: length += 1
      }
    }
  }

  /// - Parameter owner: The struct or enum that declares it.
  func type(in owner: TypeMetadata) -> Any.Type? {
    guard let mangled = mangledType, let start = mangled.baseAddress else { return nil }
    return _getTypeByMangledNameInContext(
      start.assumingMemoryBound(to: UInt8.self), UInt(mangled.count),
      genericContext: owner.descriptor, genericArguments: owner.genericArguments)
  }
}

/// The types of this program that conform to an existential's protocols, less generic ones and
/// subclasses; `nil` for any other type, and for protocols of the standard library alone.
func searchForConformingTypes(of existential: Any.Type) -> [Any.Type]? {
  let isStandard = qualifiedName(of: existential).split(separator: " & ").allSatisfy {
    $0.hasPrefix("Swift.")
  }
  let hasProtocols = TypeMetadata(existential).protocols?.isEmpty == false
  return !isStandard && hasProtocols ? allConformingTypes(of: existential) : nil
}

/// As `searchForConformingTypes(of:)`, for the standard library's protocols too.
package func allConformingTypes(of existential: Any.Type) -> [Any.Type] {
  guard let protocols = TypeMetadata(existential).protocols, !protocols.isEmpty else { return [] }
  let records = ConformanceRecord.all
  let conformers = protocols.map { wanted in
    Set(records.filter { $0.protocolDescriptor == wanted }.compactMap(\.typeDescriptor))
  }
  return conformers.dropFirst().reduce(conformers[0]) { $0.intersection($1) }
    .compactMap { TypeDescriptor(address: $0).type() }
    .map { (type: $0, name: qualifiedName(of: $0)) }.sorted { $0.name < $1.name }.map(\.type)
}

/// One conformance, as the compiler writes it into a program. The layout is Swift's stable ABI.
private struct ConformanceRecord {
  let address: UnsafeRawPointer

  static var all: [ConformanceRecord] {
    MetadataSection.conformances.records().map(ConformanceRecord.init)
  }

  var protocolDescriptor: UnsafeRawPointer? {
    let offset = Int(address.load(as: Int32.self))
    let isIndirect = offset & 1 != 0
    return isIndirect
      ? (address + (offset & ~1)).load(as: UnsafeRawPointer?.self) : address + offset
  }

  /// `nil` for an Objective-C class.
  var typeDescriptor: UnsafeRawPointer? {
    let target = (address + 4).relativeTarget
    switch address.load(fromByteOffset: 12, as: UInt32.self) >> 3 & 7 {
    case 0: return target
    case 1: return target?.load(as: UnsafeRawPointer?.self)
    default: return nil
    }
  }
}

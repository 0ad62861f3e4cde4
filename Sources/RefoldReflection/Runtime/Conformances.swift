/// The types of this program that conform to an existential's protocols, less generic ones and
/// subclasses; `nil` for any other type, and for protocols of the standard library alone.
package func conformingTypes(of existential: Any.Type) -> [Any.Type]? {
  let isStandard = qualifiedName(of: existential).split(separator: " & ").allSatisfy {
    $0.hasPrefix("Swift.")
  }
  guard !isStandard, let protocols = TypeMetadata(existential).protocols, !protocols.isEmpty else {
    return nil
  }
  let records = ConformanceRecord.all
  let conformers = protocols.map { wanted in
    Set(records.filter { $0.protocolDescriptor == wanted }.compactMap(\.typeDescriptor))
  }
  return conformers.dropFirst().reduce(conformers[0]) { $0.intersection($1) }
    .compactMap(TypeMetadata.type(describedAt:))
    .sorted { qualifiedName(of: $0) < qualifiedName(of: $1) }
}

/// One conformance, as the compiler writes it into a program. The layout is Swift's stable ABI.
private struct ConformanceRecord {
  let address: UnsafeRawPointer

  static var all: [ConformanceRecord] {
    conformanceSections().flatMap { section in
      stride(from: 0, to: section.size, by: 4).compactMap {
        (section.start + $0).relativeTarget.map(ConformanceRecord.init)
      }
    }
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

private typealias Section = (start: UnsafeRawPointer, size: Int)

#if canImport(Darwin)
  private func conformanceSections() -> [Section] {
    typealias FindSection =
      @convention(c) (
        UnsafeRawPointer, UnsafePointer<CChar>, UnsafePointer<CChar>, UnsafeMutablePointer<Int>
      ) -> UnsafeRawPointer?
    guard
      let imageCount = systemFunction("_dyld_image_count", as: (@convention(c) () -> UInt32).self),
      let image = systemFunction(
        "_dyld_get_image_header", as: (@convention(c) (UInt32) -> UnsafeRawPointer?).self),
      let findSection = systemFunction("getsectiondata", as: FindSection.self)
    else { return [] }
    let isSystemLibrary: UInt32 = 0x8000_0000
    return (0..<imageCount()).compactMap { index in
      var size = 0
      guard let header = image(index),
        header.load(fromByteOffset: 24, as: UInt32.self) & isSystemLibrary == 0,
        let start = findSection(header, "__TEXT", "__swift5_proto", &size)
      else { return nil }
      return (start, size)
    }
  }
#else
  private func conformanceSections() -> [Section] {
    var sections: [Section] = []
    withUnsafeMutablePointer(to: &sections) { sections in
      enumerateMetadataSections(
        { image, context in
          // The runtime's `MetadataSections` has four words, then a start and a size for each section.
          let words = image.assumingMemoryBound(to: Int.self)
          guard let start = UnsafeRawPointer(bitPattern: words[6]) else { return true }
          context.assumingMemoryBound(to: [Section].self).pointee.append((start, words[7]))
          return true
        }, sections)
    }
    return sections
  }

  @_silgen_name("swift_enumerateAllMetadataSections")
  private func enumerateMetadataSections(
    _ body: @convention(c) (UnsafeRawPointer, UnsafeMutableRawPointer) -> Bool,
    _ context: UnsafeMutableRawPointer)
#endif

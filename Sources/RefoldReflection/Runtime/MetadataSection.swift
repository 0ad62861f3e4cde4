/// A list that the compiler writes into a program and each of its libraries.
enum MetadataSection {
  case conformances, types

  /// What its entries point to, less those that are reached through another pointer.
  ///
  /// - Parameter withSystem: Whether to look in the operating system's libraries too.
  func records(withSystem: Bool = false) -> [UnsafeRawPointer] {
    sections(of: self, withSystem: withSystem).flatMap { section in
      stride(from: 0, to: section.size, by: 4).compactMap { offset in
        let entry = section.start + offset
        return entry.load(as: Int32.self) & 3 == 0 ? entry.relativeTarget : nil
      }
    }
  }
}

/// Whether any class of this program that has a superclass adds a property of this name.
package func someSubclassHasField(named name: String) -> Bool {
  MetadataSection.types.records().contains { descriptor in
    let isClass = descriptor.load(as: UInt32.self) & 0x1F == 16
    return isClass && (descriptor + 20).relativeTarget != nil
      && FieldRecord.all(in: descriptor).contains {
        $0.name.flatMap(LayoutBuilder.shownName) == name
      }
  }
}

private typealias Section = (start: UnsafeRawPointer, size: Int)

#if canImport(Darwin)
  private func sections(of kind: MetadataSection, withSystem: Bool) -> [Section] {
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
        withSystem || header.load(fromByteOffset: 24, as: UInt32.self) & isSystemLibrary == 0,
        let start = findSection(
          header, "__TEXT", kind == .types ? "__swift5_types" : "__swift5_proto", &size)
      else { return nil }
      return (start, size)
    }
  }
#else
  private func sections(of kind: MetadataSection, withSystem: Bool) -> [Section] {
    var images: [UnsafeRawPointer] = []
    withUnsafeMutablePointer(to: &images) { images in
      enumerateMetadataSections(
        { image, context in
          context.assumingMemoryBound(to: [UnsafeRawPointer].self).pointee.append(image)
          return true
        }, images)
    }
    // The runtime's `MetadataSections` has four words, then a start and a size for each section.
    let first = kind == .types ? 8 : 6
    return images.compactMap { image in
      let words = image.assumingMemoryBound(to: Int.self)
      return UnsafeRawPointer(bitPattern: words[first]).map { ($0, words[first + 1]) }
    }
  }

  @_silgen_name("swift_enumerateAllMetadataSections")
  private func enumerateMetadataSections(
    _ body: @convention(c) (UnsafeRawPointer, UnsafeMutableRawPointer) -> Bool,
    _ context: UnsafeMutableRawPointer)
#endif

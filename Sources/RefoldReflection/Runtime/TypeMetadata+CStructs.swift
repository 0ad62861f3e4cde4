/// Structs that are imported from C. The runtime lists neither their bit fields nor their unions.
extension TypeMetadata {
  /// The bytes that none of a C struct's listed fields covers.
  struct UnlistedBytes {
    /// As unsigned integers that are named by their offsets, such as `$byte12`.
    let words: [StoredProperty]
    /// Whether the listed fields alone would leave these very gaps. Bit fields may still be in them.
    let mayBePadding: Bool
  }

  static let unlistedPrefix: String = "$byte"

  var isCStruct: Bool { kind == .structure && _typeName(type).hasPrefix("__C.") }

  /// `nil` unless it is a C struct that has some.
  var unlistedBytes: UnlistedBytes? {
    guard isCStruct, let listed = storedProperties else { return nil }
    let fields = listed.map { (offset: $0.offset, type: TypeMetadata($0.type)) }
    let ends = [0] + fields.map { $0.offset + $0.type.size }
    let starts: [(offset: Int, alignment: Int)] =
      fields.map { (offset: $0.offset, alignment: $0.type.alignment) }
      + [(size, fields.map(\.type.alignment).max() ?? 1)]
    let gaps = zip(ends, starts).filter { $0 < $1.offset }
    guard !gaps.isEmpty else { return nil }
    return UnlistedBytes(
      words: gaps.flatMap { words(covering: $0..<$1.offset) },
      mayBePadding: gaps.allSatisfy { $1.offset - $0 < $1.alignment })
  }

  private func words(covering bytes: Range<Int>) -> [StoredProperty] {
    let integers: [any FixedWidthInteger.Type] = [
      UInt64.self, UInt32.self, UInt16.self, UInt8.self,
    ]
    var (words, offset) = ([StoredProperty](), bytes.lowerBound)
    while let widest = integers.first(where: { integer in
      let width = integer.bitWidth / 8
      return width <= alignment && offset % width == 0 && offset + width <= bytes.upperBound
    }) {
      words.append(
        StoredProperty(name: Self.unlistedPrefix + String(offset), type: widest, offset: offset))
      offset += widest.bitWidth / 8
    }
    return words
  }
}

/// The members of a `CharacterSet`, as people list them: `a-c x U+00A0`.
struct CharacterRanges: CustomStringConvertible {
  private static let planeSize: Int = 8192

  private var ranges: [ClosedRange<UInt32>] = []

  /// - Parameter bitmap: A bit for each scalar of the first plane, then any other plane after its number.
  init(bitmap: [UInt8]) {
    for start in stride(from: 0, to: bitmap.count, by: Self.planeSize + 1) {
      let plane = start == 0 ? 0 : UInt32(bitmap[start - 1])
      for (offset, byte) in bitmap[start...].prefix(Self.planeSize).enumerated() where byte != 0 {
        for bit in 0..<8 where byte >> bit & 1 == 1 { add(plane << 16 | UInt32(offset * 8 + bit)) }
      }
    }
  }

  var description: String {
    ranges.map { range in
      Self.spelled(range.lowerBound)
        + (range.count == 1 ? "" : "-" + Self.spelled(range.upperBound))
    }.joined(separator: " ")
  }

  private mutating func add(_ scalar: UInt32) {
    guard let last = ranges.last, last.upperBound + 1 == scalar else {
      return ranges.append(scalar...scalar)
    }
    ranges[ranges.count - 1] = last.lowerBound...scalar
  }

  private static func spelled(_ scalar: UInt32) -> String {
    if (0x21...0x7E).contains(scalar), scalar != 0x2D {
      return String(Unicode.Scalar(UInt8(scalar)))
    }
    let digits = String(scalar, radix: 16, uppercase: true)
    return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
  }
}

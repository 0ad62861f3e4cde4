/// One backslash escape in a JSON string.
struct Escape {
  /// `nil` if the escape is invalid.
  private(set) var scalar: Unicode.Scalar?
  /// Its length in bytes, or the distance to the byte that makes it invalid.
  private(set) var length: Int = 1

  init(startOf backslash: Bytes) {
    switch Unicode.Scalar(backslash[1]) {
    case "\"", "\\", "/": scalar = Unicode.Scalar(backslash[1])
    case "b": scalar = "\u{8}"
    case "f": scalar = "\u{C}"
    case "n": scalar = "\n"
    case "r": scalar = "\r"
    case "t": scalar = "\t"
    case "u":
      length = 0
      guard let unit = codeUnit(in: backslash) else { return }
      scalar = Unicode.Scalar(unit)
      if (0xD800..<0xDC00).contains(unit), let low = codeUnit(in: backslash) {
        let isPair = (0xDC00..<0xE000).contains(low)
        scalar = isPair ? Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + low - 0xDC00) : nil
      }
      return
    default: return
    }
    length = 2
  }

  private mutating func codeUnit(in text: Bytes) -> UInt32? {
    for expected in "\\u".utf8 {
      guard text[length] == expected else { return nil }
      length += 1
    }
    var unit: UInt32 = 0
    for _ in 0..<4 {
      guard text[length] < 0x80, let digit = Character(Unicode.Scalar(text[length])).hexDigitValue
      else { return nil }
      unit = unit << 4 | UInt32(digit)
      length += 1
    }
    return unit
  }
}

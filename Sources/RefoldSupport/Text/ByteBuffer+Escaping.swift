/// How users' text is kept from being taken for anything else.
package enum Escaping {
  /// Control and invisible characters are spelled out.
  case terminal
  /// As `terminal`, inside the quotes of a Swift string literal.
  case swiftLiteral
  /// As `swiftLiteral`, with everything outside ASCII spelled out too.
  case asciiLiteral
  /// Inside the quotes of a JSON string.
  case json
  /// One token of an RFC 6901 pointer, inside the quotes of a JSON string.
  case jsonPointer
}

extension ByteBuffer {
  package func append(_ string: String, escaping: Escaping) {
    string.borrowingBytes { append(utf8: $0, escaping: escaping) }
  }

  package func append(quoted string: String, escaping: Escaping) {
    append("\"")
    append(string, escaping: escaping)
    append("\"")
  }

  package func append(utf8: Bytes, escaping: Escaping) {
    var plainStart = 0
    var index = 0
    while index < utf8.count {
      if index &+ 8 <= utf8.count, Self.areOrdinary(utf8.load(as: UInt64.self, at: index)) {
        index &+= 8
        continue
      }
      let byte = utf8.memory[index]
      if Self.isOrdinary(byte) {
        index &+= 1
        continue
      }
      // No letter of the Latin, Greek or Cyrillic alphabets is invisible.
      if byte &- 0xC3 < 0x15, escaping != .asciiLiteral {
        index &+= 2
        continue
      }
      let width = max(1, (~byte).leadingZeroBitCount)
      var scalar = UInt32(width == 1 ? byte : byte & (0x7F >> width))
      for offset in 1..<width { scalar = scalar << 6 | UInt32(utf8[index + offset] & 0x3F) }
      if Self.needsEscape(scalar, escaping) {
        append(utf8.part(plainStart..<index))
        appendEscape(for: scalar, escaping)
        plainStart = index + width
      }
      index += width
    }
    append(utf8.part(plainStart...))
  }

  /// True proves that each of eight bytes `isOrdinary`.
  private static func areOrdinary(_ word: UInt64) -> Bool {
    let ones: UInt64 = 0x0101_0101_0101_0101
    func has(_ byte: UInt64) -> UInt64 { (word ^ (ones &* byte)) &- ones }
    let outOfRange = word | (word &- ones &* 0x20) | (word &+ ones &* 2)
    return (outOfRange | has(0x22) | has(0x2F) | has(0x5C)) & (ones &* 0x80) == 0
  }

  /// Whether no escaping touches this byte: printable ASCII but for `"`, `/`, `\` and `~`.
  private static func isOrdinary(_ byte: UInt8) -> Bool {
    // One bit for each byte below 64, and one for each from 64 to 127.
    let (low, high): (UInt64, UInt64) = (0xFFFF_7FFB_0000_0000, 0x3FFF_FFFF_EFFF_FFFF)
    return byte < 0x80 && (byte < 64 ? low : high) &>> UInt64(byte) & 1 != 0
  }

  private static func needsEscape(_ scalar: UInt32, _ escaping: Escaping) -> Bool {
    switch scalar {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true  // controls, direction
    case 0x22, 0x5C: escaping != .terminal
    case 0x2F, 0x7E: escaping == .jsonPointer
    case 0xA0, 0xAD, 0x61C, 0x2000...0x200B, 0x200E, 0x200F, 0x202F, 0x2060...0x2065, 0xFEFF,
      0xFFFE, 0xFFFF:
      escaping != .json && escaping != .jsonPointer  // blank or invisible
    default: escaping == .asciiLiteral
    }
  }

  private func appendEscape(for scalar: UInt32, _ escaping: Escaping) {
    switch scalar {
    case 0x09: append("\\t")
    case 0x0A: append("\\n")
    case 0x0D: append("\\r")
    case 0x22: append("\\\"")
    case 0x5C: append("\\\\")
    case 0x2F: append("~1")
    case 0x7E: append("~0")
    default:
      let hex = String(scalar, radix: 16, uppercase: true)
      if escaping == .json || escaping == .jsonPointer {
        append(verbatim: "\\u" + String(repeating: "0", count: 4 - hex.count) + hex)
      } else {
        append(verbatim: "\\u{\(hex)}")
      }
    }
  }
}

extension String {
  package func escaped(_ escaping: Escaping) -> String {
    ByteBuffer.string { $0.append(self, escaping: escaping) }
  }
}

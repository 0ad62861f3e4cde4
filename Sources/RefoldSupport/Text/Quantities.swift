extension ByteBuffer {
  /// `38 ns`, `1.2 µs`, `340 ms`; right-aligned if `width` is given.
  package func append(duration nanoseconds: Int, width: Int = 0) {
    var (tenths, unit) = (nanoseconds &* 10, 0)
    while tenths >= 10_000, unit < 3 { (tenths, unit) = ((tenths + 500) / 1000, unit + 1) }
    let hasFraction = unit > 0 && tenths < 1000
    let digits = (tenths < 100 ? 1 : tenths < 1000 ? 2 : 3) + (hasFraction ? 2 : 0)
    append(UInt8(ascii: " "), times: width - digits - (unit == 3 ? 2 : 3))
    append(integer: tenths / 10)
    if hasFraction {
      append(".")
      append(integer: tenths % 10)
    }
    guard unit > 0 else { return append(" ns") }
    append(unit == 1 ? " µs" : unit == 2 ? " ms" : " s")
  }
}

package func duration(_ nanoseconds: Int) -> String {
  ByteBuffer.string { $0.append(duration: nanoseconds) }
}

/// `20,000`
package func grouped(_ number: Int) -> String {
  number < 1000
    ? String(number) : "\(grouped(number / 1000)),\(String(1000 + number % 1000).dropFirst())"
}

/// `1 action`, `20,000 actions`
package func counted(_ number: Int, _ noun: String) -> String {
  "\(grouped(number)) \(noun)\(number == 1 ? "" : "s")"
}

/// `a, b, c`, or the first few and how many more there are.
package func listed(_ items: [some CustomStringConvertible], atMost limit: Int = 8) -> String {
  items.prefix(limit).map(\.description).joined(separator: ", ")
    + (items.count > limit ? " and \(grouped(items.count - limit)) more" : "")
}

/// A word that a shell takes as it is, for suggested commands.
package func shellWord(_ text: String) -> String {
  let isPlain = text.allSatisfy {
    $0.isASCII && ($0.isLetter || $0.isNumber || "_./@:+-".contains($0))
  }
  if isPlain, !text.isEmpty { return text.hasPrefix("-") && text != "-" ? "./" + text : text }
  // Each quote is looked for by itself, since a combining mark would hide one in a character.
  let parts = text.unicodeScalars.split(separator: "'", omittingEmptySubsequences: false)
  return "'" + parts.map { String($0) }.joined(separator: "'\\''") + "'"
}

extension String {
  /// Whether the two differ only in their capitals, and in the underscores, hyphens or spaces between words.
  package func isSpelling(of other: String) -> Bool {
    func bare(_ name: String) -> String { name.lowercased().filter { !"_- ".contains($0) } }
    return bare(self) == bare(other)
  }

  /// `X-APIKey2` gives `x`, `api` and `key`.
  package var lowercasedWords: [String] {
    let bytes = Array(utf8)
    func isUpper(_ index: Int) -> Bool {
      bytes.indices.contains(index) && (0x41...0x5A).contains(bytes[index])
    }
    func isLower(_ index: Int) -> Bool {
      bytes.indices.contains(index)
        && ((0x61...0x7A).contains(bytes[index]) || bytes[index] >= 0x80)
    }
    var words: [[UInt8]] = []
    for index in bytes.indices where isUpper(index) || isLower(index) {
      let isPluralOfCapitals =
        isLower(index + 1) && bytes[index + 1] == UInt8(ascii: "s") && !isLower(index + 2)
      let continues =
        isUpper(index)
        ? isUpper(index - 1) && (!isLower(index + 1) || isPluralOfCapitals)
        : isUpper(index - 1) || isLower(index - 1)
      if !continues { words.append([]) }
      words[words.count - 1].append(bytes[index])
    }
    return words.map { String(decoding: $0, as: UTF8.self).lowercased() }
  }
}

extension StringProtocol {
  package var trimmed: String {
    let rest = drop { $0.isWhitespace || $0 == "\u{FEFF}" }
    return String(rest.dropLast(rest.reversed().prefix(while: \.isWhitespace).count))
  }
}

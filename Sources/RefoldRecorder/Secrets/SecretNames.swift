/// Tells the names of secrets by their whole words: `newPassword` is one, and `tokenizer` is not.
struct SecretNames {
  /// A name that ends in one of these is about a secret, as `authorizationStatus` is.
  private static let harmlessEndings: Set<String> = ["status", "type", "kind", "count", "length"]

  /// Each in lower case, with its words run together.
  private let phrases: Set<String>
  private let mostWords: Int

  init(_ names: [String]) {
    let lists = names.map(Self.words)
    phrases = Set(lists.map { $0.joined() })
    // `passWord` is two words.
    mostWords = (lists.map(\.count).max() ?? 0) + 1
  }

  var isEmpty: Bool { phrases.isEmpty }

  func includes(_ name: String) -> Bool {
    let words = Self.words(in: name)
    return !Self.harmlessEndings.contains(words.last ?? "") && isAmong(words)
  }

  /// Whether any of the names is in some prose.
  func isMentioned(in text: String) -> Bool { isAmong(Self.words(in: text)) }

  private func isAmong(_ words: [String]) -> Bool {
    words.indices.contains { start in
      var phrase = ""
      return words[start...].prefix(mostWords).contains { word in
        phrase += word
        return phrases.contains(phrase)
          || (phrase.hasSuffix("s") && phrases.contains(String(phrase.dropLast())))
      }
    }
  }

  /// `X-APIKey2` gives `x`, `api` and `key`.
  private static func words(in name: String) -> [String] {
    let bytes = Array(name.utf8)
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

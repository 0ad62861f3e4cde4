/// Tells the names of secrets by their whole words: `newPassword` is one, and `tokenizer` is not.
struct SecretNames {
  /// A name that ends in one of these is about a secret, as `authorizationStatus` is.
  private static let harmlessEndings: Set<String> = ["status", "type", "kind", "count", "length"]

  /// Each in lower case, with its words run together.
  private let phrases: Set<String>
  private let mostWords: Int

  init(_ names: [String]) {
    let lists = names.map(\.lowercasedWords)
    phrases = Set(lists.map { $0.joined() })
    // `passWord` is two words.
    mostWords = (lists.map(\.count).max() ?? 0) + 1
  }

  var isEmpty: Bool { phrases.isEmpty }

  func includes(_ name: String) -> Bool {
    let words = name.lowercasedWords
    return !Self.harmlessEndings.contains(words.last ?? "") && isAmong(words)
  }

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
}

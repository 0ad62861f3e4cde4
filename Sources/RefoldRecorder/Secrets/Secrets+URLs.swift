extension Secrets {
  /// Whether it begins with a scheme and `://`. Most texts are ruled out within a few bytes.
  static func mayBeURL(_ text: String) -> Bool {
    let afterScheme = text.utf8.prefix(64).drop {
      $0 > UInt8(ascii: " ") && $0 != UInt8(ascii: ":")
    }
    return afterScheme.starts(with: "://".utf8)
  }

  /// A URL or a query with its password and its secret parameters masked; `nil` if it has none.
  func maskingURL(_ text: String) -> String? {
    let found = (password(inURL: text) + secretParameters(in: text)).filter { !$0.isEmpty }
    if found.isEmpty { return nil }
    var (result, done) = ("", text.startIndex)
    for secret in found where secret.startIndex >= done {
      result += copiesMasked(in: text[done..<secret.startIndex]) + masks.mask(for: String(secret))
      done = secret.endIndex
    }
    return result + copiesMasked(in: text[done...])
  }

  private func copiesMasked(in text: Substring) -> String {
    masks.maskingCopies(in: String(text)) ?? String(text)
  }

  /// As in `https://user:password@host`.
  private func password(inURL text: String) -> [Substring] {
    guard let scheme = text.firstRange(of: "://") else { return [] }
    let authority = text[scheme.upperBound...].prefix { !"/?#".contains($0) }
    guard let end = authority.lastIndex(of: "@") else { return [] }
    return [authority[..<end].drop { $0 != ":" }.dropFirst()]
  }

  private func secretParameters(in text: String) -> [Substring] {
    text.split { "?&#".contains($0) }.compactMap { parameter in
      let parts = parameter.split(separator: "=", maxSplits: 1)
      return parts.count == 2 && isSecret(key: String(parts[0])) ? parts[1] : nil
    }
  }
}

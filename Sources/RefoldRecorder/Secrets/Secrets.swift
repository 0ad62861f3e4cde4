import RefoldReflection

/// What one session knows of secrets. Only one thread at a time may use it.
final class Secrets {
  /// So many texts are remembered as having been written unmasked, and as many again before them.
  private static let mostPlainTexts: Int = 20_000
  /// A shorter text is too likely to be another that only looks the same.
  private static let shortestLeak: Int = 4

  let names: SecretNames
  var masks: Masks = Masks()
  /// By path, the latest secret that was too short for its copies to be masked everywhere.
  private(set) var latestShort: [String: String] = [:]
  private(set) var shortChangeCount: Int = 0
  /// By the names' numbers.
  @exclusivity(unchecked) private var verdicts: PlainList<Bool?> = PlainList()
  private var keyVerdicts: [String: Bool] = [:]
  private var plainTexts: (recent: Set<Int>, earlier: Set<Int>) = ([], [])

  init(names: SecretNames) {
    self.names = names
  }

  func isSecret(_ name: Name) -> Bool {
    while verdicts.count <= name.number { verdicts.append(nil) }
    if let known = verdicts[name.number] { return known }
    let verdict = names.includes(name.string)
    verdicts[name.number] = verdict
    return verdict
  }

  /// For a dictionary's key, of which there may be any number.
  func isSecret(key: String) -> Bool {
    if let known = keyVerdicts[key] { return known }
    let verdict = names.includes(key)
    if keyVerdicts.count < Self.mostPlainTexts { keyVerdicts[key] = verdict }
    return verdict
  }

  func mask(for secret: String, at path: String) -> String {
    let short = Masks.isLong(secret) ? nil : secret
    if latestShort[path] != short { shortChangeCount += 1 }
    latestShort[path] = short
    return masks.mask(for: secret)
  }

  func noteWrittenUnmasked(_ text: String) {
    guard text.utf8.count >= Self.shortestLeak else { return }
    if plainTexts.recent.count == Self.mostPlainTexts { plainTexts = ([], plainTexts.recent) }
    plainTexts.recent.insert(text.hashValue)
  }

  func wasWrittenUnmasked(_ text: String) -> Bool {
    plainTexts.recent.contains(text.hashValue) || plainTexts.earlier.contains(text.hashValue)
  }
}

/// Judges the one key beside `type` that is taken as an unlabelled value, as `amount` is in
/// `{"type":"updateAmount","amount":5}`. There is no label to check it against.
final class FlatKeyJudge {
  private enum Verdict {
    /// It shares a word with the case or the value's type, or could name any value.
    case fitting
    case doubtful
    /// It is what loggers add to every record.
    case stray
  }

  private static let anyValue: Set<String> = [
    "value", "data", "id", "index", "text", "result", "response", "error", "to",
  ]
  private static let bookkeeping: Set<String> = [
    "request", "correlation", "trace", "span", "device", "action",
  ]
  private static let mostRemembered: Int = 200

  /// A doubtful key of the current record.
  @exclusivity(unchecked) var doubted: JSONNode?
  private var known: [(action: [UInt8], key: [UInt8], verdict: Verdict)] = []

  /// - Parameter action: The record's name for its case.
  func admits(_ key: JSONNode, as type: Any.Type, of action: JSONNode) -> Bool {
    for entry in known
    where entry.action.borrowing(action.content.equals) && entry.key.borrowing(key.content.equals) {
      if entry.verdict == .doubtful { doubted = key }
      return entry.verdict != .stray
    }
    if known.count == Self.mostRemembered { known.removeLast() }
    let verdict = Self.verdict(on: key.string, beside: "\(action.string) \(type)")
    known.append((Array(action.content), Array(key.content), verdict))
    return admits(key, as: type, of: action)
  }

  private static func verdict(on key: String, beside names: String) -> Verdict {
    func stems(_ name: String) -> [String] {
      name.lowercasedWords.map { $0.hasSuffix("s") ? String($0.dropLast()) : $0 }
    }
    let words = stems(key)
    let isBookkeeping = words.count == 2 && words[1] == "id" && bookkeeping.contains(words[0])
    if !Set(stems(names)).isDisjoint(with: isBookkeeping ? [words[0]] : words) { return .fitting }
    if isBookkeeping { return .stray }
    return words.count == 1 && anyValue.contains(words[0]) ? .fitting : .doubtful
  }
}

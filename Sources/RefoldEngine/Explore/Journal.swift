/// What a search has done so far, kept where a crash of its process cannot take it.
///
/// Rare events go to a file. The path to the current state changes at every step, and is in mapped memory.
final class Journal {
  /// The two files, which the command makes and each of its workers is given.
  struct Files: Codable {
    let events: SharedInput
    let words: SharedInput
  }

  struct SentAction: Codable {
    let name: String
    let json: String
    let fingerprint: Fingerprint
    let origin: ActionOrigin
    /// For a step of a log.
    var stamp: Stamp?
  }

  /// A list of actions from the start of one of the logs.
  struct Path: Codable {
    let start: Int
    let actions: [ActionID]
    /// Whether no shorter one can end as it does.
    let isShortest: Bool
  }

  enum Event: Codable {
    case sent(ActionID, SentAction)
    /// An action of this name has been through the reducer.
    case took(name: String)
    case failed(rule: String, reason: String?, Path)
    /// The search starts over, and what it has found so far may be impossible.
    case learnedAnswers([String])
    case covered(Exploration.Coverage)
    /// An action that has crashed did not, in a state with this outline.
    case survived(name: String, outline: Int)
    case note(Exploration.Note)
    case timeBase(Timestamp)
  }

  enum Word: Int, CaseIterable {
    case steps, start, length, isShortest, isAtRandom
    /// Of the state before the latest action, where that action has crashed before.
    case outline, fingerprint
  }

  static let longestPath: Int = 4000

  private let words: SharedWords
  private let events: Input

  init(_ files: Files, in context: JobContext) throws {
    events = context[files.events]
    words = try SharedWords(
      count: Word.allCases.count + Self.longestPath + 1, in: context[files.words].stored)
  }

  subscript(word: Word) -> Int {
    get { words[word.rawValue] }
    set { words[word.rawValue] = newValue }
  }

  /// The action that led on from this depth.
  subscript(depth depth: Int) -> ActionID {
    get { ActionID(truncatingIfNeeded: words[Self.pathStart &+ depth]) }
    set { words[Self.pathStart &+ depth] = Int(newValue) }
  }

  var path: Path {
    Path(
      start: self[.start], actions: (0..<self[.length]).map { self[depth: $0] },
      isShortest: self[.isShortest] == 1)
  }

  func add(_ event: Event) throws {
    try events.stored.write(String(decoding: try JSONEncoder().encode(event), as: UTF8.self) + "\n")
  }

  /// The events so far, which are then forgotten.
  func takeEvents() throws -> [Event] {
    defer { try? events.stored.truncate(to: 0) }
    return try events.open().readAll().split(separator: 0x0A).compactMap {
      try? JSONDecoder().decode(Event.self, from: Data($0))
    }
  }

  /// The path follows the last of the words.
  private static var pathStart: Int { Word.fingerprint.rawValue + 1 }
}

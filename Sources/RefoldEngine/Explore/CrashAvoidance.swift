/// What earlier crashes say about where to send an action again. Each crash costs a new process.
///
/// The first few are avoided exactly, so that a small search can still be complete. After that the action
/// is sent only in states that have more in them than any where it crashed, or all of one where it did not.
struct CrashAvoidance: Codable {
  struct Suspect: Codable {
    var crashCount: Int = 0
    var fullestCrash: Int = 0
    var safeOutlines: [Int] = []
    /// A state's fingerprint with the action's.
    var crashes: Set<Int> = []
    /// Invented values that have crashed once, and would anywhere.
    var badValues: Set<Fingerprint> = []

    var isExact: Bool { crashCount <= mostExactCrashes && badValues.isEmpty }

    /// - Parameter isOfLog: Whether the app itself sent it here, which is worth more than any guess.
    func permits(_ action: Fingerprint, inStateWith fingerprint: Int, outline: Int, isOfLog: Bool)
      -> Bool
    {
      guard crashCount < mostCrashes, !crashes.contains(Self.key(fingerprint, action)) else {
        return false
      }
      if isOfLog { return true }
      guard !badValues.contains(action) else { return false }
      return crashCount <= mostExactCrashes || outline.nonzeroBitCount > fullestCrash
        || isKnownSafe(outline)
    }

    func isKnownSafe(_ outline: Int) -> Bool { safeOutlines.contains { outline & $0 == $0 } }

    fileprivate static func key(_ state: Int, _ action: Fingerprint) -> Int {
      state.mixed(with: Int(truncatingIfNeeded: action.first))
    }
  }

  private static let mostExactCrashes: Int = 8
  private static let mostCrashes: Int = 24

  /// By the actions' names.
  var suspects: [String: Suspect] = [:]

  mutating func note(_ halt: Halt, by action: Journal.SentAction, in journal: Journal) {
    var suspect = suspects[action.name] ?? Suspect()
    if action.origin == .invented, suspect.badValues.count < Self.mostCrashes, halt.kind != .hang {
      suspect.badValues.insert(action.fingerprint)
    } else {
      suspect.crashCount += halt.kind == .hang ? Self.mostCrashes / 2 : 1
    }
    // The state is looked at only for an action that is a suspect already.
    if suspects[action.name] != nil {
      suspect.crashes.insert(Suspect.key(journal[.fingerprint], action.fingerprint))
      suspect.fullestCrash = max(suspect.fullestCrash, journal[.outline].nonzeroBitCount)
    }
    suspects[action.name] = suspect
  }
}

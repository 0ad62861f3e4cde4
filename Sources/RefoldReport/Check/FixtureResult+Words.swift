/// The words that every kind of check report shares.
extension FixtureResult {
  package var mismatch: Mismatch? {
    switch outcome {
    case .mismatch(let mismatch), .missingExpectation(let mismatch),
      .notDeterministic(let mismatch):
      mismatch
    default: nil
    }
  }

  package var headline: String {
    switch outcome {
    case .passed: "passed"
    case .updated: "updated"
    case .mismatch(let mismatch):
      "differs from its expectation at step \(mismatch.differences[0].step)"
    case .missingExpectation: "has no expectation"
    case .orphan: "has no log; delete it, or bring the log back"
    case .notDeterministic:
      "not deterministic: two replays differ, as when a reducer reads the clock, makes a UUID "
        + "or depends on hash order"
    case .cutOff: "not updated: the log is cut off; delete its unfinished last record"
    case .unreadable(let problem):
      problem.file != path
        ? "\(problem.location): \(problem.cause)"
        : (problem.line.map { "line \($0): " } ?? "") + problem.cause
    }
  }

  /// A line for the first difference of each kind and path.
  package var details: [String] {
    let words =
      if case .notDeterministic = outcome { ("one replay gave", "another") } else {
        ("expected", "got")
      }
    let lines = mismatch?.differences.map { $0.description(words) } ?? []
    let message =
      mismatch?.hasNewFailure == true ? crashMessage?.split(separator: "\n").map(String.init) : nil
    return lines + (message ?? [])
  }

  /// The options with which `check` accepts the result; `nil` if it cannot be accepted.
  package var acceptingOptions: String? {
    switch outcome {
    case .mismatch(let mismatch), .missingExpectation(let mismatch):
      mismatch.hasNewFailure ? "--update --accept-failures" : "--update"
    default: nil
    }
  }

  /// The file and line that an editor should open.
  package var location: (file: String, line: Int) {
    switch outcome {
    case .mismatch(let mismatch):
      (Fixture(logPath: path).expectationPath, mismatch.differences[0].line)
    case .unreadable(let problem): (problem.file, problem.line ?? 1)
    default: (path, 1)
    }
  }
}

extension Mismatch.Difference {
  /// `amount differs`, for grouping.
  var label: String {
    switch kind {
    case .added: "`\(subject)` added"
    case .removed: "`\(subject)` removed"
    case .differs: "`\(subject)` differs"
    case .action: "an action differs"
    case .stepCount: "the number of steps differs"
    case .newFailure: "new failure `\(subject)`"
    case .vanishedFailure: "failure `\(subject)` gone"
    }
  }

  fileprivate func description(_ words: (old: String, new: String)) -> String {
    let place = "step \(step)" + (action.map { " (\($0))" } ?? "")
    let (old, new) = Self.cut(expected ?? "nothing", actual ?? "nothing")
    switch kind {
    case .added: return "\(place): \(path) added, as \(new)"
    case .removed: return "\(place): \(path) removed; it was \(old)"
    case .differs: return "\(place): \(path): \(words.old) \(old), \(words.new) \(new)"
    case .action: return "step \(step): the action: \(words.old) \(old), \(words.new) \(new)"
    case .stepCount: return "the number of steps: \(words.old) \(old), \(words.new) \(new)"
    case .newFailure: return "\(place): new failure: \(subject)"
    case .vanishedFailure: return "\(place): a recorded failure is gone: \(subject)"
    }
  }

  /// Keeps the part of two long values where they begin to differ.
  private static func cut(_ first: String, _ second: String) -> (String, String) {
    let common = zip(first, second).prefix { $0 == $1 }.count
    let start = common > 60 ? common - 30 : 0
    func window(_ text: String) -> String {
      (start > 0 ? "…" : "") + text.dropFirst(start).prefix(120)
        + (text.count > start + 120 ? "…" : "")
    }
    return (window(first), window(second))
  }
}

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
    case .mismatch(let mismatch) where mismatch.mayBeOlderForm:
      "an older version recorded its expectation, with some values in another form; if that is all "
        + "that differs, --update migrates it"
    case .mismatch(let mismatch):
      "differs from its expectation at step \(mismatch.differences[0].step)"
    case .missingExpectation: "has no expectation"
    case .orphan: "has no log; delete it, or bring the log back"
    case .notDeterministic:
      "not deterministic: two replays differ, as when a reducer reads the clock, makes a UUID, "
        + "depends on hash order or, within one process, keeps a global"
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
    guard mismatch?.hasNewFailure == true, let halt = verdict?.halt else { return lines }
    return lines + [Failure.halt(halt).summary]
  }

  /// Its warnings, and the caveats that none of them covers.
  package var remarks: [LogProblem] {
    warnings
      + caveats.filter { !$0.isWarnedOfWhileReading }.map {
        LogProblem(.unreadable($0.description), file: path)
      }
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
      (expectationPath, mismatch.differences[0].line)
    case .unreadable(let problem): (problem.file, problem.line ?? 1)
    default: (path, 1)
    }
  }
}

extension Mismatch.Difference.Subject {
  /// `amount differs`, for grouping.
  var label: String {
    switch self {
    case .added(let path): "`\(path.brief)` added"
    case .removed(let path): "`\(path.brief)` removed"
    case .differs(let path): "`\(path.brief)` differs"
    case .action: "an action differs"
    case .stepCount: "the number of steps differs"
    case .newFailure(let name): "new failure `\(name)`"
    case .vanishedFailure(let name): "failure `\(name)` gone"
    case .newlySkipped(let type): "`\(type)` is skipped"
    }
  }
}

extension Mismatch.Difference {
  fileprivate func description(_ words: (old: String, new: String)) -> String {
    let place = "step \(step)" + (action.map { " (\($0))" } ?? "")
    let (old, new) = (expected ?? "nothing", actual ?? "nothing")
    let (both, path) = ("\(words.old) \(old), \(words.new) \(new)", (path ?? StatePath()).brief)
    return switch subject {
    case .added: "\(place): \(path) added, as \(new)"
    case .removed: "\(place): \(path) removed; it was \(old)"
    case .differs: "\(place): \(path): \(both)"
    case .action: "step \(step): the action: \(both)"
    case .stepCount: "the number of steps: \(both)"
    case .newFailure(let name): "\(place): new failure: \(name)"
    case .vanishedFailure(let name): "\(place): a recorded failure is gone: \(name)"
    case .newlySkipped(let type):
      "decode skips the records of type '\(type)', so the reducer never gets them"
    }
  }
}

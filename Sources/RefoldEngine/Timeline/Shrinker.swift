/// How a log first fails.
package struct Failure: Codable, Equatable {
  package var step: Int
  package var invariant: String
  package var action: String?
  package var reason: String?
  /// For a crash, what tells it from another.
  private var site: String?

  package init(crashAt step: Int, action: String, reason: String, site: String) {
    self.step = step
    self.invariant = Violation.crash.string
    self.action = action
    self.reason = reason
    self.site = site
  }

  /// The first failure that meets `goal`, divergences aside: they are not the actions' doing.
  @MainActor
  package init?(firstIn log: Log, meeting goal: Goal) throws {
    let search = try Search(for: goal, in: log)
    while let violation = try search.next()?.first {
      guard violation.name != Violation.divergence else { continue }
      step = search.fold.step.number
      invariant = violation.name.string
      action = search.fold.step.action?.name.string
      reason = violation.reason
      return
    }
    return nil
  }

  package var isCrash: Bool { site != nil }

  func isSameWay(as other: Failure) -> Bool {
    invariant == other.invariant && action == other.action
      && site ?? reason == other.site ?? other.reason
  }
}

/// Cuts a failing list of actions down to one from which no single action can be dropped.
package struct Shrinker<Entry> {
  /// The shortest failing list so far.
  package private(set) var best: [Entry]
  private let failure: Failure

  package init(_ entries: [Entry], failing failure: Failure) {
    self.best = Array(entries.prefix(failure.step))
    self.failure = failure
  }

  /// If `firstFailure` throws, `best` is still a list that fails the same way.
  package mutating func run(
    firstFailure: (_ candidate: [Entry], _ bestCount: Int) throws -> Failure?
  )
    throws
  {
    func adopt(_ candidate: [Entry]) throws -> Bool {
      guard !candidate.isEmpty else { return false }
      guard let found = try firstFailure(candidate, best.count), found.isSameWay(as: failure) else {
        return false
      }
      best = Array(candidate.prefix(found.step))
      return true
    }

    // A cause is usually recent, and short tails are cheap to try.
    var length = 1
    while length < best.count, try !adopt(best.suffix(length)) { length *= 2 }

    var size = max(1, best.count / 2)
    while true {
      let countBefore = best.count
      var start = 0
      while start < best.count {
        // The last action stays in a long cut, since without it the rest seldom fails.
        let end = min(start + size, size == 1 ? best.count : best.count - 1)
        if try end <= start || !adopt(Array(best[..<start] + best[end...])) { start += size }
      }
      if size == 1, best.count == countBefore { return }
      size = max(1, min(size, best.count) / 2)
    }
  }
}

/// Cuts a failing list of actions down to one from which no single action can be dropped.
package struct Shrinker<Entry> {
  /// The shortest failing list so far.
  package private(set) var best: [Entry]
  private let failure: Finding

  package init(_ entries: [Entry], failing failure: Finding) {
    self.best = Array(entries.prefix(failure.step))
    self.failure = failure
  }

  /// If `firstFailure` throws, `best` is still a list that fails the same way.
  package mutating func run(
    firstFailure: (_ candidate: [Entry], _ bestCount: Int) throws -> Finding?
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

extension Array {
  /// Offers all the elements at once, and then each half of any run that is refused.
  func offerInHalves(to accepts: (ArraySlice<Element>) throws -> Bool) rethrows {
    var runs = isEmpty ? [] : [self[...]]
    while let run = runs.popLast() {
      guard try !accepts(run), run.count > 1 else { continue }
      runs += [run.prefix(run.count / 2), run.dropFirst(run.count / 2)]
    }
  }
}

/// A failure as a search met it, not yet confirmed.
struct UnconfirmedFailure {
  let failure: Failure
  /// The number of the log that it starts as.
  let start: Int
  var actions: [Journal.SentAction]
  /// Whether no shorter list can end as it does.
  var isShortest: Bool

  /// What to tell `bisect` to look for.
  var invariant: String { failure.halt == nil ? failure.name : Halt.Kind.crash.rawValue }

  func isSameWay(as other: UnconfirmedFailure) -> Bool { finding.isSameWay(as: other.finding) }

  /// Of two ways to one failure, the shorter, or else the one with less invention.
  func better(than other: UnconfirmedFailure) -> UnconfirmedFailure {
    var best = rank <= other.rank ? self : other
    if actions.count == other.actions.count { best.isShortest = isShortest || other.isShortest }
    return best
  }

  private var finding: Finding {
    Finding(failure, step: actions.count, line: 0, action: actions.last?.name)
  }
  private var rank: (Int, Int) { (actions.count, actions.count { $0.origin == .invented }) }
}

extension Pass {
  /// How much of each step to work out. Less is faster.
  package enum Detail: Comparable, Codable {
    /// The failures, and the action of a step that has any.
    case failures
    /// Every step's action. No old state is held.
    case actions
    /// Also the state after. The one before is let go of, so the reducer need copy nothing.
    case newState
    /// Also the state before.
    case states
    /// Also the changes between them.
    case changes
  }

  /// What a checkpoint that differs from the replay counts as.
  package enum Divergences {
    case failures
    case caveat
    /// Checkpoints are not read, as by a pass that follows one which has judged them.
    case unseen
  }

  /// What becomes of the steps outside the range. A halt is always judged and lent.
  package enum OutsideRange: Sendable {
    /// Those before it are only folded, and the pass ends where it does.
    case unjudged
    /// As `unjudged`, but those before it are lent too, in full.
    case lent
    /// All are judged, to the end of the log, so that the range cannot change the verdict.
    case judged
  }

  package struct Options {
    package var detail: Detail
    /// The rules to check, by their places in the feature. By default all are, and every property
    /// is evaluated too, since one that traps is a failure.
    package var rules: [Int]?
    package var evaluatesProperties: Bool = true
    package var divergences: Divergences = .failures
    package var range: StepRange = StepRange()
    package var outsideRange: OutsideRange = .unjudged
    package var measuresTime: Bool = false

    package init(_ detail: Detail) {
      self.detail = detail
    }

    /// For a pass that only wants states: it checks no rule.
    package static func unjudged(to moment: Moment? = nil) -> Options {
      var options = Options(.failures)
      options.rules = []
      options.divergences = .caveat
      options.range = StepRange(to: moment)
      return options
    }
  }
}

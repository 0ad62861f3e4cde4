/// One pass over a log that stops wherever a goal is met.
///
/// It looks at every step: a rule can break and recover, so halving the log would miss faults.
package final class Search {
  package let fold: Fold
  /// The divergence that `next` last stopped for, if it did.
  private(set) var divergence: Divergence?
  /// The first divergence that the goal had no interest in.
  private(set) var ignoredDivergence: (step: Int, line: Int)?
  /// Whether the goal's expression has been true at any step.
  @exclusivity(unchecked) private(set) var wasEverTrue: Bool = false
  /// The number of steps that were inside the range.
  @exclusivity(unchecked) private(set) var checkedCount: Int = 0
  @exclusivity(unchecked) private(set) var range: StepRange
  /// Is shown each step before it is judged.
  @exclusivity(unchecked) var observe: (() throws -> Void)?

  private let goal: Goal
  private let needsExpression: Bool
  private let wantsOnlyCrash: Bool
  @exclusivity(unchecked) private var isInside: Bool = false
  @exclusivity(unchecked) private var wasTrue: Bool = false
  @exclusivity(unchecked) private var hasBegun: Bool = false

  package init(
    for goal: Goal, in log: Log, range: StepRange = StepRange(), explaining: Bool = false
  )
    throws
  {
    self.goal = goal
    self.range = range
    self.needsExpression = goal.expression != nil
    // A trap may lie in a rule or a property as well as in the reducer.
    self.wantsOnlyCrash = if case .crash = goal { true } else { false }
    var options = Fold.Options(
      explaining ? .changes : needsExpression || wantsOnlyCrash ? .states : .outline)
    options.invariants = goal.invariants(of: log.feature)
    self.fold = try log.fold(options)
    isInside = self.range.side(ofStep: 0, at: nil) == .inside
    guard !range.isEverything else { return }
    fold.stopsBefore = { [unowned self] number, time in
      let side = self.range.side(ofStep: number, at: time)
      isInside = side == .inside
      return side == .after
    }
  }

  /// The violations at the next place that has any; `nil` at the end of the log or the range.
  package func next() throws -> [Violation]? {
    divergence = nil
    while let event = hasBegun ? try fold.next() : .step {
      hasBegun = true
      let step = fold.step
      if case .divergence(let found) = event {
        if case .anyFailure = goal, isInside {
          divergence = found
          return [Violation(name: Violation.divergence)]
        }
        ignoredDivergence = ignoredDivergence ?? (step.number, found.line)
        continue
      }
      if isInside, step.number > 0 { checkedCount &+= 1 }
      try observe?()
      if step.hasViolations, (isInside && !wantsOnlyCrash) || step.isCrash {
        return step.violations
      }
      if needsExpression, let name = try nameIfExpressionFails(at: step), isInside {
        return [Violation(name: name)]
      }
    }
    return nil
  }

  private func nameIfExpressionFails(at step: Step) throws -> Name? {
    let isTrue = try goal.expression?.isTrue(at: step) ?? true
    defer { (wasTrue, wasEverTrue) = (isTrue, wasEverTrue || isTrue) }
    switch goal {
    case .expression(_, let name): return isTrue ? nil : name
    case .breaking(_, let name): return wasTrue && !isTrue ? name : nil
    default: return nil
    }
  }
}

/// The search of a log for a goal: a quick pass, and a slower one to explain what it found.
package struct Bisection {
  package let log: Log
  package let goal: Goal
  /// How many actions were folded.
  package let stepCount: Int
  /// How many of them were inside the range.
  package let checkedCount: Int
  package let firstFailingStep: Int?
  /// How often each invariant that was checked had something to check.
  package let applications: [(invariant: Invariant, count: Int)]
  /// Whether the goal's expression was true at any step.
  package let wasEverTrue: Bool
  package let ignoredDivergence: (step: Int, line: Int)?
  package let badRecordCount: Int
  private let range: StepRange
  private let findsAll: Bool

  package init(
    of log: Log, for goal: Goal, in range: StepRange = StepRange(), findsAll: Bool = false
  )
    throws
  {
    let search = try Search(for: goal, in: log, range: range)
    let fold = search.fold
    var skipped: [Int]?
    if !range.isEverything {
      // Applications before the range do not count.
      search.observe = { [unowned search] in
        if search.checkedCount == 0 { skipped = fold.rules.applications }
      }
    }
    firstFailingStep = try search.next() == nil ? nil : fold.step.number
    while findsAll, firstFailingStep != nil, try search.next() != nil {}
    if firstFailingStep == nil {
      try search.range.confirm(lastStep: fold.step.number, in: log.name)
    }
    let counts = fold.rules.applications
    applications = goal.invariants(of: log.feature).enumerated().map {
      (log.feature.invariants[$1], counts[$0] - (skipped?[$0] ?? 0))
    }
    (self.log, self.goal, self.range, self.findsAll) = (log, goal, range, findsAll)
    stepCount = fold.step.number
    checkedCount = search.checkedCount
    wasEverTrue = search.wasEverTrue
    ignoredDivergence = search.ignoredDivergence
    badRecordCount = fold.reader.omissions.badCount
  }

  /// Hands over the first finding, or all. A rule that stays false for a while is found once.
  package func explain(to receive: (Finding) throws -> Void) throws {
    guard let firstFailingStep else { return }
    let search = try Search(for: goal, in: log, range: range, explaining: true)
    let history = History(of: search.fold, for: goal)
    search.observe = history.observe
    var lastFailures: [Name: Int] = [:]
    while let violations = try search.next() {
      let step = search.fold.keepStep()
      if lastFailures.isEmpty, step.number != firstFailingStep { break }
      for violation in violations {
        let continues =
          lastFailures.updateValue(step.number, forKey: violation.name) == step.number - 1
        if continues, isAboutStates(violation) { continue }
        let isExpression = goal.expression != nil && violation.name != Violation.crash
        try receive(
          Finding(
            violation: violation, step: step, cause: history.cause(of: violation, at: step),
            lastWrites: history.lastWrites,
            terms: isExpression ? try goal.expression?.terms(at: step) ?? [] : [],
            divergence: search.divergence))
        if !findsAll { return }
      }
    }
    if lastFailures.isEmpty { throw RefoldError(.notReproducible(step: firstFailingStep)) }
  }

  /// For a named `whenSending` rule: the first action that turned its condition false, if any did.
  package func firstBreakOfCondition() throws -> (step: Step, reason: String?)? {
    guard case .invariant(let index) = goal,
      case .whenSending(let condition) = log.feature.invariants[index].rule
    else { return nil }
    let fold = try log.fold(Fold.Options(.outline))
    let state = fold.live.state.slot
    var held = condition.holds(state)
    while fold.step.number < stepCount, try fold.advance() {
      let holds = condition.holds(state)
      if held, !holds { return (fold.keepStep(), condition.reason(state)) }
      held = holds
    }
    return nil
  }

  private func isAboutStates(_ violation: Violation) -> Bool {
    if goal.stateExpression != nil { return violation.name != Violation.crash }
    return violation.invariant.map { log.feature.invariants[$0].kind == .always } ?? false
  }
}

/// One pass that finds where a log meets a goal.
///
/// It looks at every step: a rule can break and recover, so halving the log would miss faults.
package final class Search {
  let log: Log
  package let goal: Bisection.Goal
  /// The only steps that `explain` need diff.
  var focus: Focus?
  private let expression: Expression?
  private var options: Pass.Options = Pass.Options(.failures)
  private var wasTrue: Bool = false
  private var wasEverTrue: Bool = false

  package init(for query: Query, in log: Log) throws {
    self.log = log
    options.range = query.range
    let names = log.invariants.map(\.name)
    // It is checked as it was typed, so that an error points to the right place.
    let denied = try query.sought.map { "!(\(try Expression(condition: $0, in: log).source))" }
    switch (query.breaks, denied ?? query.invariant) {
    case (let source?, _):
      goal = .breaking(source)
      expression = try Expression(condition: source, in: log)
    case (nil, nil):
      goal = .anyFailure
      expression = nil
    case (nil, let name?) where names.contains(name):
      goal = .rule(name)
      expression = nil
      options.rules = names.firstIndex(of: name).map { [$0] }
    case (nil, Halt.Kind.crash.rawValue):
      goal = .halt
      expression = nil
    case (nil, let source?):
      goal = query.sought.map(Bisection.Goal.sought) ?? .expression(source)
      expression = try Self.rule(source, orSlipFor: names, in: log)
    }
    if goal != .anyFailure || !query.countsDivergences { options.divergences = .caveat }
    if expression != nil {
      // A state with objects is captured quicker beside the one before.
      let needsOldState = expression?.readsOldState == true || log.stateLayout.mayHoldReference
      options.detail = needsOldState ? .states : .newState
      options.rules = []
      options.outsideRange = .lent
    }
  }

  /// Finds the first failure as quickly as can be.
  ///
  /// - Parameter script: Actions to fold in place of the log's.
  func first(in script: Script?, keepingTo legality: Legality?) throws -> Bisection {
    var warningCount = 0
    log.warn = { [warn = log.warn] in
      warningCount += 1
      warn($0)
    }
    let pass = Pass(over: try steps(of: script, keepingTo: legality), options)
    var finding: Finding?
    let hasExpression = expression != nil
    try pass.run(lendingInPlace: { [search = Unretained(self)] step in
      guard hasExpression || !step.failures.isEmpty,
        let failure = try search.object.failures(at: step).first
      else { return false }
      finding = Finding(failure, at: step)
      return true
    })
    var bisection = Bisection(
      featureName: log.featureName, goal: goal, verdict: try pass.finish(), finding: finding,
      wasEverTrue: wasEverTrue)
    bisection.appVersion = log.opening?.header.appVersion
    bisection.warningCount = warningCount
    return bisection
  }

  private func steps(of script: Script?, keepingTo legality: Legality?) throws -> any StepSource {
    if script == nil, legality == nil { return try log.steps(options) }
    let rerun = try script.map { try log.rerun($0, options) } ?? log.rerun(options)
    if let legality { rerun.hold(to: legality, of: try log.feature) }
    return rerun
  }

  /// The steps that `explain` must see in detail to tell the story of the finding at `target`; `nil`
  /// if a property halts on the way.
  func focus(on target: Int) throws -> Focus? {
    options.outsideRange = .lent
    let rerun = try log.rerun(options)
    let history = makeHistory(of: rerun)
    var trackers = rerun.writeTrackers(for: try log.feature)
    var hasHalted = false
    try Pass(over: rerun, options).run(until: { step in
      hasHalted = step.halt != nil
      if hasHalted { return true }
      try history.observe(step, hasChanges: false)
      for index in trackers.indices {
        try trackers[index].observe(step: step.number, before: target)
      }
      return step.number == target - 1
    })
    if hasHalted { return nil }
    // A monitor's memory is compared with what it was at the step before.
    let stretches = trackers.compactMap(\.lastStretch).map { $0.lowerBound - 1...$0.upperBound }
    return Focus(
      ranges: (history.blamedSteps + [target]).map { $0...$0 } + stretches,
      otherDetail: options.detail)
  }

  /// Hands over each finding with its story, until `isDone` says so. A rule that stays false for a
  /// while is found once.
  package func explain(
    in style: Style, isBrief: Bool, showingProperties: Bool = true,
    until isDone: (Finding) throws -> Bool
  )
    throws -> Verdict
  {
    options.detail = .changes
    options.outsideRange = .lent
    options.evaluatesProperties = showingProperties
    let steps = try log.steps(options)
    let (pass, history) = (Pass(over: steps, options), makeHistory(of: steps))
    pass.detail = focus?.detail(ofStep: 1) ?? .changes
    var lastFailingSteps: [String: Int] = [:]
    try pass.run(until: { step in
      try history.observe(
        step, hasChanges: focus.map { $0.detail(ofStep: step.number) == .changes } ?? true)
      if let focus { pass.detail = focus.detail(ofStep: step.number + 1) }
      for failure in try failures(at: step) {
        let continues =
          lastFailingSteps.updateValue(step.number, forKey: failure.name) == step.number - 1
        if continues, history.isAboutStates(failure) { continue }
        var finding = Finding(failure, at: step)
        finding.explanation = Explanation(
          step: SpelledStep(step, style: style),
          cause: history.cause(of: failure, at: step, style: style),
          terms: isBrief || step.halt != nil ? "" : try terms(at: step, style: style),
          stateMet: isBrief
            ? ""
            : Pen.string(in: style) { $0.write(step.diff.before, lastWrite: history.lastWrite) })
        if try isDone(finding) { return true }
      }
      return false
    })
    return try pass.finish()
  }

  private func makeHistory(of steps: any StepSource) -> History {
    let isAboutState =
      !goal.isAboutTurning && expression?.isAboutState == true
    return History(
      of: steps, invariants: log.invariants, rules: options.rules,
      expression: isAboutState ? expression : nil,
      tracesGuards: !log.context.options.avoidedActivities.contains(.explaining))
  }

  /// Call this for each step in turn, unless there is no expression and the step has no failure.
  private func failures(at step: Step) throws -> [Failure] {
    if let halt = step.halt { return goal == .anyFailure ? step.failures : [.halt(halt)] }
    guard let expression else { return step.isInRange && goal != .halt ? step.failures : [] }
    guard expression.canBeJudged(at: step) else { return [] }
    let isTrue = try expression.isTrue(at: step)
    let fails = !isTrue && (wasTrue || !goal.isAboutTurning)
    wasTrue = isTrue
    wasEverTrue = wasEverTrue || isTrue
    return fails && step.isInRange ? [.violation(rule: expression.source, reason: nil)] : []
  }

  private func terms(at step: Step, style: Style) throws -> String {
    let arena = step.diff.arena
    return try Pen.string(in: style) { pen in
      for term in try expression?.terms(at: step) ?? [] {
        pen.write("  where \(term.path) is ")
        pen.write(term.value.shown(in: arena), using: arena)
        pen.line()
      }
    }
  }

  private static func rule(_ source: String, orSlipFor names: [String], in log: Log) throws
    -> Expression
  {
    do {
      return try Expression(condition: source, in: log)
    } catch {
      guard source.allSatisfy(\.isLetter), names.nearest(to: source) != nil else { throw error }
      throw RefoldError(.other("no invariant named '\(source)'" + names.suggestion(for: source)))
    }
  }
}

extension Bisection.Goal {
  fileprivate var isAboutTurning: Bool { if case .breaking = self { true } else { false } }
}

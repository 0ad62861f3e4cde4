/// The quick pass of a bisection, and the test of a candidate in shrinking.
package struct SearchJob: Job {
  var log: LogReference
  let query: Query
  /// Actions to fold in place of the log's.
  var script: Script?
  var legality: Legality?

  package init(log: LogReference, query: Query) {
    self.log = log
    self.query = query
  }

  package func run(in context: JobContext) throws -> Bisection {
    try Search(for: query, in: Log(log, in: context)).first(in: script, keepingTo: legality)
  }
}

/// Finds where a log itself departs from the declarations.
struct ConcessionsJob: Job {
  let log: LogReference
  let legality: Legality
  let lastStep: Int

  func run(in context: JobContext) throws -> Legality.Concessions {
    var options = Pass.Options.unjudged(to: .step(lastStep))
    options.divergences = .unseen
    let log = try Log(log, in: context)
    let rerun = try log.rerun(options)
    let checker = rerun.hold(to: legality, of: try log.feature)
    try Pass(over: rerun, options).runUnseen()
    return checker.concessions
  }
}

/// The slower pass that explains the first finding.
struct ExplainJob: Job {
  let log: LogReference
  let query: Query
  let style: Style
  var showsProperties: Bool = true
  var focus: Focus?

  func run(in context: JobContext) throws -> Finding? {
    var first: Finding?
    let search = try Search(for: query, in: Log(log, in: context))
    search.focus = focus
    _ = try search.explain(in: style, isBrief: false, showingProperties: showsProperties) {
      first = $0
      return true
    }
    return first
  }
}

/// For a `whenSending` rule that no action met: finds the first that turned its condition false.
struct IdleGuardJob: Job {
  let log: LogReference
  let ruleName: String
  let lastStep: Int
  let style: Style

  func run(in context: JobContext) throws -> Bisection.IdleGuard? {
    let log = try Log(log, in: context)
    guard
      case .whenSending(let condition) = log.invariants.first(where: { $0.name == ruleName }
      )?.rule
    else { return nil }
    var idle = Bisection.IdleGuard(
      isAlsoProperty: log.properties.contains { $0.name.string == ruleName })
    guard !context.options.avoidedActivities.contains(.explaining) else { return idle }
    var options = Pass.Options.unjudged(to: .step(lastStep))
    options.detail = .actions
    options.rules =
      log.isRecorded ? log.invariants.firstIndex { $0.name == ruleName }.map { [$0] } : []
    let steps = try log.steps(options)
    guard let (live, tracker) = steps.judged else { return idle }
    let state = live.state.slot
    var held = false
    try Pass(over: steps, options).run(until: { step in
      try tracker.during(.explaining) {
        let holds = condition.holds(state)
        defer { held = holds }
        guard held, !holds else { return false }
        idle.firstBreak = SpelledStep(step, style: style)
        idle.reason = condition.reason(state)
        return true
      }
    })
    return idle
  }
}

extension JobRunner {
  /// Adds the story of what a search found, or of a rule that it found no use for.
  package func explain(
    _ bisection: inout Bisection, of log: LogReference, for query: Query, style: Style
  ) throws {
    let (verdict, options) = (bisection.verdict, JobOptions(after: bisection.verdict))
    if bisection.finding != nil {
      bisection.finding = try explainedFinding(of: bisection, in: log, for: query, style: style)
      guard bisection.finding?.failure == .divergence else { return }
      var query = query
      query.countsDivergences = false
      // The divergence stands, whatever damage the rest of the log has.
      guard let rest = try? run(SearchJob(log: log, query: query), JobOptions(isQuiet: true)) else {
        return
      }
      bisection.laterFinding = try explainedFinding(of: rest, in: log, for: query, style: style)
      bisection.verdict.caveats = rest.verdict.caveats.filter { !$0.isDivergence }
    } else if case .rule(let name) = bisection.goal, verdict.ruleUses.first?.count == 0 {
      bisection.idleGuard = try run(
        IdleGuardJob(log: log, ruleName: name, lastStep: verdict.stepCount, style: style), options)
    }
  }

  private func explainedFinding(
    of bisection: Bisection, in log: LogReference, for query: Query, style: Style
  ) throws -> Finding? {
    guard let found = bisection.finding else { return nil }
    var query = query
    query.range.to = .step(found.step)
    var job = ExplainJob(log: log, query: query, style: style)
    let options = JobOptions(after: bisection.verdict)
    if found.step >= FocusJob.fewestSteps, found.failure != .divergence {
      job.focus = try run(FocusJob(log: log, query: query, target: found.step), options)
    }
    var finding = try run(job, options)
    // A search for one rule evaluates no property, so one that traps must not end its story.
    if finding?.failure.halt != nil, found.failure.halt == nil {
      job.showsProperties = false
      finding = try run(job, options)
    }
    guard let finding else { throw RefoldError(.notReproducible(step: found.step)) }
    return finding
  }
}

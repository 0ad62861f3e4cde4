/// Follows a pass, and remembers which steps brought about the state that the latest action met.
final class History {
  private enum Standing: Equatable {
    case holds
    case fails(reason: String?)
  }

  /// What is known of one rule.
  private struct Trace {
    let invariant: Invariant
    /// A monitor's live memory.
    let memory: Value?
    var standing: Standing = .holds
    var remembered: Snapshot?
    /// The step to blame, and the one that was before the latest step.
    var cause: Step?
    var earlierCause: Step?
  }

  /// `nil` where there are no rules.
  private let judged: (live: LiveState, tracker: ActivityTracker)?
  private let numbering: Numbering = Numbering()
  private let expression: Expression?
  private var traces: [Trace]
  /// The `whenSending` rules that cannot safely be asked about other states.
  private let untraced: [String]
  /// The step since which the expression has been false.
  private var expressionCause: Step?
  /// For each field, at any depth of substates, the last step before the latest to change it. A state
  /// that has no fields has the empty path.
  private var lastWrites: [[Name]: Int] = [:]
  private var latestWrites: [[Name]] = []

  /// - Parameter expression: One that must hold of every state, and looks at nothing else.
  init(
    of steps: any StepSource, invariants: [Invariant], rules: [Int]?, expression: Expression?,
    tracesGuards: Bool
  ) {
    self.judged = steps.judged
    self.expression = expression
    let untraced = invariants.filter { !tracesGuards && $0.kind == .whenSending }.map(
      \.name)
    self.untraced = untraced
    self.traces = (rules ?? Array(invariants.indices))
      .map { Trace(invariant: invariants[$0], memory: steps.judged?.live.memories[$0]) }
      .filter { $0.invariant.kind != .transition && !untraced.contains($0.invariant.name) }
  }

  func lastWrite(to field: [Name]) -> Int? { lastWrites[field] }

  /// The steps that may be named as a cause, if the next one fails.
  var blamedSteps: [Int] { (traces.map(\.cause) + [expressionCause]).compactMap { $0?.number } }

  /// Call this at every step, from the start.
  ///
  /// - Parameter hasChanges: False for a step that was not diffed, and is known not to be the last to
  ///   have changed anything.
  func observe(_ step: Step, hasChanges: Bool) throws {
    guard step.kind != .divergence else { return }
    noteWrites(of: step, hasChanges: hasChanges)
    for index in traces.indices where traces[index].cause?.number == step.number - 1 {
      traces[index].earlierCause = traces[index].cause
    }
    guard step.halt == nil, step.hasKnownState else { return }
    expressionCause =
      try expression?.isTrue(at: step) == false ? expressionCause ?? step.kept() : nil
    for index in traces.indices {
      guard hasChanges || traces[index].memory == nil || step.kind == .start else { continue }
      if try update(&traces[index], at: step), step.kind == .action {
        traces[index].cause = step.kept()
      }
    }
  }

  /// Whether the failure is of a rule that looks at each state alone.
  func isAboutStates(_ failure: Failure) -> Bool {
    guard case .violation = failure else { return false }
    return expression != nil || trace(of: failure)?.invariant.kind == .always
  }

  func cause(of failure: Failure, at step: Step, style: Style) -> Explanation.Cause {
    guard case .violation = failure, step.kind == .action else { return .unknown }
    guard let trace = trace(of: failure) else {
      guard !untraced.contains(failure.name) else { return .unknown }
      return Self.cause(falseSince: expressionCause ?? step, at: step, style: style)
    }
    if trace.invariant.kind == .monitor {
      return trace.earlierCause.map { .remembered(SpelledStep($0, style: style)) } ?? .unknown
    }
    let cause =
      trace.invariant.kind == .always
      ? trace.cause ?? (step.halt == nil ? nil : step) : trace.earlierCause
    return Self.cause(falseSince: cause, at: step, style: style)
  }

  private static func cause(falseSince cause: Step?, at step: Step, style: Style)
    -> Explanation.Cause
  {
    guard let cause, cause.kind == .action else { return .initialState }
    return cause.number == step.number ? .itself : .falseSince(SpelledStep(cause, style: style))
  }

  private func trace(of failure: Failure) -> Trace? {
    traces.first { $0.invariant.name == failure.name }
  }

  private func noteWrites(of step: Step, hasChanges: Bool) {
    for path in latestWrites { lastWrites[path] = step.number - 1 }
    if !latestWrites.isEmpty { latestWrites.removeAll(keepingCapacity: true) }
    guard hasChanges else { return }
    let (changes, layout) = (step.diff.changes, step.diff.after.state.layout)
    let stateCount = changes.count - step.diff.propertyChanges.count
    for change in changes.part(..<stateCount) {
      var (path, owner) = ([Name](), layout)
      if owner.fields.isEmpty { latestWrites.append(path) }
      for name in change.path.lazy.map(\.name) {
        guard let field = owner.fields.first(where: { $0.name == name }) else { break }
        (path, owner) = (path + [field.name], field.layout)
        if latestWrites.last != path { latestWrites.append(path) }
        guard owner.isSubstate else { break }
      }
    }
    latestWrites += step.diff.propertyChanges.compactMap(\.rootName).map { [$0] }
  }

  /// Returns whether the latest step is now the one to blame.
  private func update(_ trace: inout Trace, at step: Step) throws -> Bool {
    let earlier = trace.standing
    switch trace.invariant.rule {
    case .always:
      let fails = step.failures.contains { $0.name == trace.invariant.name }
      trace.standing = fails ? .fails(reason: nil) : .holds
    case .whenSending(let condition):
      guard let (live, tracker) = judged else { return false }
      let state = live.state.slot
      trace.standing = try tracker.during(.explaining) {
        condition.holds(state) ? .holds : .fails(reason: condition.reason(state))
      }
    case .monitor, .transition:
      guard let memory = trace.memory else { return false }
      let arena = step.diff.arena
      if let old = trace.remembered,
        Comparison.areSame(old.state, try arena.capture(memory, numbering: numbering), in: arena)
      {
        return false
      }
      trace.remembered = try Snapshot(of: memory, numbering: numbering)
      return true
    }
    return trace.standing != .holds && trace.standing != earlier
  }
}

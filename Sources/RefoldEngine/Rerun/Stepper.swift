/// Takes one action: its rules, the reducer, the properties and the diff, in that order.
final class Stepper {
  let live: LiveState
  let tracker: ActivityTracker
  let rules: RuleChecker
  let knownHalt: Halt?
  /// Destroys the latest action, so that an object in it lives no longer than it did in the app.
  var releaseAction: () -> Void = {}

  private let state: Value
  private let reduce: AnyFeature.Reduce
  private let properties: [AnyFeature.Property]
  private let actionLayout: Layout
  private let actionMayHoldReference: Bool
  private let usesContext: Bool
  private let measuresTime: Bool
  private let alwaysEvaluatesProperties: Bool
  @exclusivity(unchecked) private var namer: ActionNamer = ActionNamer()
  /// Whether the step's diff has the live state as its `after`.
  @exclusivity(unchecked) private var hasAfter: Bool = false
  /// Whether it has the state that the action met as its `before`.
  @exclusivity(unchecked) private var hasBefore: Bool = false

  init(for log: Log, _ options: Pass.Options, startingFrom makeLive: () throws -> LiveState) throws
  {
    let feature = try log.feature
    tracker = ActivityTracker(through: log.name, in: log.context)
    knownHalt = log.context.knownHalt?.named(in: feature)
    live = try tracker.during(.startingState, makeLive)
    state = live.state
    rules = RuleChecker(feature.invariants, selected: options.rules, of: live, tracker: tracker)
    reduce = feature.reduce
    properties = options.evaluatesProperties ? feature.properties : []
    actionLayout = .of(feature.actionType)
    actionMayHoldReference = actionLayout.mayHoldReference
    usesContext = feature.usesContext
    measuresTime = options.measuresTime
    alwaysEvaluatesProperties = options.rules == nil
  }

  /// Call this when the live state has been set by other means than a step.
  func forgetState() {
    hasAfter = false
  }

  func start(_ step: inout Step, in detail: Pass.Detail) throws {
    try rules.checkStart(noting: &step.failures)
    tracker.leave()
    guard detail >= .newState else { return try evaluatePropertiesIfJudged() }
    step.diff.before = try snapshot(after: &step)
  }

  /// - Parameter step: Has its number and its stamp.
  func take(_ slot: Slot, as step: inout Step, in detail: Pass.Detail) throws {
    try AutoreleasePool.draining {
      try prepare(&step, in: detail)
      // The reducer may mutate an object in the payload, so the action is captured first.
      var action = Value(layout: actionLayout, in: slot)
      if actionMayHoldReference {
        action = try step.diff.arena.capture(action, numbering: live.numbering)
      }
      if detail != .failures { step.action = namer.name(action, in: step.diff.arena) }
      try rules.checkBefore(slot, in: Unretained(step.diff.arena), noting: &step.failures)
      step.nanoseconds = try runReducer(slot, context: usesContext ? step.stamp.context : nil)
      try rules.checkAfter(slot, noting: &step.failures)
      tracker.leave()
      if detail == .failures, !step.failures.isEmpty {
        step.action = namer.name(action, in: step.diff.arena)
      }
      if actionMayHoldReference, action.holdsReference { releaseAction() }
      try finish(&step, in: detail)
    }
  }

  /// Takes a step in which the reducer does not run, to a state that the app recorded.
  func setState(
    as step: inout Step, named name: Name, in detail: Pass.Detail, by set: (Slot) throws -> Void
  ) throws {
    try prepare(&step, in: detail)
    step.action = NamedAction(name)
    try tracker.during(.startingState) { try set(state.slot) }
    try rules.checkStart(noting: &step.failures)
    tracker.leave()
    try finish(&step, in: detail)
  }

  /// Makes the latest step the halt's. It shows whatever the reducer had done by then.
  func markHalt(_ step: inout Step, in detail: Pass.Detail) throws {
    tracker.leave()
    guard let halt = knownHalt else { preconditionFailure("only a known halt is stopped at") }
    step.failures.insert(.halt(halt), at: 0)
    guard detail >= .newState else { return }
    step.diff.after = try Snapshot(of: state, numbering: live.numbering)
    if !hasBefore { step.diff.before = step.diff.after }
    step.diff.findChanges()
  }

  /// The live state with its properties.
  func snapshot(after step: inout Step) throws -> Snapshot {
    if !hasAfter { try captureAfter(&step) }
    return step.diff.after
  }

  @inline(__always)
  private func prepare(_ step: inout Step, in detail: Pass.Detail) throws {
    step.diff.forgetChanges()
    if detail >= .states {
      if !hasAfter { try captureAfter(&step) }
      step.diff.swapSides()
    } else if hasAfter {
      step.diff.forgetStates()
    }
    hasBefore = detail >= .states
    hasAfter = false
    tracker.begin(step: step.number, line: step.stamp.line)
  }

  private func finish(_ step: inout Step, in detail: Pass.Detail) throws {
    guard detail >= .newState else { return try evaluatePropertiesIfJudged() }
    try captureAfter(&step)
    if detail == .changes { step.diff.findChanges() }
  }

  /// Returns the time that it took, if that is wanted.
  private func runReducer(_ action: Slot, context: ActionContext?) throws -> Int? {
    try tracker.enter(.reducer)
    // What the reducer autoreleases must be gone before weak references are read.
    return AutoreleasePool.draining {
      let start = measuresTime ? Stopwatch.now : nil
      reduce(state.slot, action, context)
      return start.map { Stopwatch.now &- $0 }
    }
  }

  private func captureAfter(_ step: inout Step) throws {
    let previous = hasBefore ? step.diff.before.state : nil
    try step.diff.after.capture(
      live, after: previous, keptIn: step.diff.keeper?.arena,
      properties: properties, tracker: tracker)
    hasAfter = true
  }

  private func evaluatePropertiesIfJudged() throws {
    guard alwaysEvaluatesProperties else { return }
    for index in properties.indices {
      try tracker.enter(.property(index))
      properties[index].getter.evaluate(state.slot)
    }
    tracker.leave()
  }
}

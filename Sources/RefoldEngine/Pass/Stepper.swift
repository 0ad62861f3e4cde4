/// Takes one action for a pass: its rules, the reducer, the properties and the diff, in that order.
final class Stepper {
  /// What changes from step to step, besides the live state.
  struct Progress {
    /// The start at first, then the latest action.
    var step: Step
    fileprivate var namer: ActionNamer = ActionNamer()
    /// Whether the step's diff has the live state as its `after`.
    fileprivate var hasAfter: Bool = false
    /// Whether it has the state that the action met as its `before`.
    fileprivate var hasBefore: Bool = false

    /// Call this when the live state has been set by other means than a step.
    mutating func forgetState() {
      hasAfter = false
    }

    @inline(__always)
    fileprivate mutating func name(_ action: Value) {
      step.action = namer.name(action, in: step.diff.arena)
    }

    /// The step's own arena, without the cost of counting a reference.
    fileprivate var scratch: Unretained<Arena> { Unretained(step.diff.arena) }

    init(atStep number: Int) {
      step = Step(.start, number: number, diff: StateDiff(from: Snapshot(), to: Snapshot()))
    }
  }

  let live: LiveState
  let trail: Trail
  let rules: RuleChecker
  let source: ActionSource
  /// The step that is known to halt, or else one that is never reached.
  let haltStep: Int

  let keeper: Pass.StateKeeper = Pass.StateKeeper()

  private let log: Log
  private let state: Value
  private let reduce: AnyFeature.Reduce
  private let properties: [AnyFeature.Property]
  private let actionLayout: Layout
  private let actionMayHoldReference: Bool
  private let usesContext: Bool
  private let measuresTime: Bool
  private let alwaysEvaluatesProperties: Bool
  private let knownHalt: Halt?

  init(
    over source: ActionSource, of log: Log, _ options: Pass.Options,
    resuming bookmark: Bookmark?
  ) throws {
    let feature = log.feature
    let trail = Trail(through: log.name, in: log.context)
    self.source = source
    self.log = log
    self.trail = trail
    knownHalt = log.context.knownHalt?.named(in: feature)
    haltStep = knownHalt?.step ?? .max
    live =
      try bookmark.map { LiveState(copying: $0.live) }
      ?? trail.during(.startingState, log.startingState)
    state = live.state
    rules = RuleChecker(feature.invariants, selected: options.rules, of: live, trail: trail)
    reduce = feature.reduce
    properties = options.evaluatesProperties ? feature.properties : []
    actionLayout = .of(feature.actionType)
    actionMayHoldReference = actionLayout.mayHoldReference
    usesContext = feature.usesContext
    measuresTime = options.measuresTime
    alwaysEvaluatesProperties = options.rules == nil
  }

  func start(_ progress: inout Progress, in detail: Pass.Detail) throws {
    try rules.checkStart(noting: &progress.step.failures)
    trail.leave()
    guard detail >= .newState else { return try evaluatePropertiesIfJudged() }
    progress.step.diff.before = try snapshot(&progress)
  }

  func take(_ slot: Slot, _ progress: inout Progress, in detail: Pass.Detail) throws {
    try AutoreleasePool.draining { try takeInPool(slot, &progress, in: detail) }
  }

  @inline(__always)
  private func takeInPool(_ slot: Slot, _ progress: inout Progress, in detail: Pass.Detail) throws {
    try prepareForStep(&progress, in: detail)
    // The reducer may mutate an object in the payload, so the action is captured first.
    var action = Value(layout: actionLayout, in: slot)
    if actionMayHoldReference {
      action = try progress.step.diff.arena.captured(action, numbering: live.numbering)
    }
    begin(&progress.step)
    if detail != .failures { progress.name(action) }

    try rules.checkBefore(slot, in: progress.scratch, noting: &progress.step.failures)
    progress.step.nanoseconds = try runReducer(slot)
    try rules.checkAfter(slot, noting: &progress.step.failures)
    trail.leave()
    if detail == .failures, !progress.step.failures.isEmpty {
      progress.name(action)
    }
    // An object in the payload must live no longer than it did in the app.
    if actionMayHoldReference, action.holdsReference { source.reader.releaseAction() }
    try finishStep(&progress, in: detail)
  }

  /// Goes on from a state that the app recorded after some actions that are missing.
  func bridgeGap(_ progress: inout Progress, in detail: Pass.Detail) throws {
    let state = try source.reader.checkpointState()
    try prepareForStep(&progress, in: detail)
    begin(&progress.step)
    progress.step.action = .gap
    try trail.during(.startingState) {
      try state.lay(
        over: live.state.slot, log.feature.recordedStateLayout,
        using: log.feature.format.vocabulary, warn: log.warn)
    }
    live.lacksPast = true
    try rules.checkStart(noting: &progress.step.failures)
    trail.leave()
    try finishStep(&progress, in: detail)
  }

  @inline(__always)
  private func prepareForStep(_ progress: inout Progress, in detail: Pass.Detail) throws {
    progress.step.diff.forgetChanges()
    if detail >= .states {
      if !progress.hasAfter { try captureAfter(&progress) }
      progress.step.diff.swapSides()
    } else if progress.hasAfter {
      progress.step.diff.forgetStates()
    }
    progress.hasBefore = detail >= .states
    progress.hasAfter = false
  }

  @inline(__always)
  private func finishStep(_ progress: inout Progress, in detail: Pass.Detail) throws {
    guard detail >= .newState else { return try evaluatePropertiesIfJudged() }
    try captureAfter(&progress)
    if detail == .changes, keeper.arena == nil { progress.step.diff.findChanges() }
  }

  /// Makes the latest step the halt's. It shows whatever the reducer had done by then.
  func markHalt(_ progress: inout Progress, in detail: Pass.Detail) throws {
    trail.leave()
    guard let halt = knownHalt else { preconditionFailure("only a known halt is stopped at") }
    progress.step.failures.insert(.halt(halt), at: 0)
    guard detail >= .newState else { return }
    let after = try Snapshot(of: state, numbering: live.numbering)
    progress.step.diff.after = after
    if !progress.hasBefore { progress.step.diff.before = after }
    progress.step.diff.findChanges()
  }

  /// The live state with its properties.
  func snapshot(_ progress: inout Progress) throws -> Snapshot {
    if !progress.hasAfter { try captureAfter(&progress) }
    return progress.step.diff.after
  }

  /// What another evaluation of `initial` gives.
  func initialStateAgain() throws -> Snapshot {
    let again = try trail.during(.initialAgain) {
      LiveState(of: log.feature, layout: log.stateLayout)
    }
    return try withExtendedLifetime(again) {
      try Snapshot(of: again.state, numbering: again.numbering)
    }
  }

  @inline(__always)
  private func begin(_ step: inout Step) {
    step.kind = .action
    step.number &+= 1
    step.line = source.stamp.line
    step.time = source.stamp.time
    step.action = nil
    step.nanoseconds = nil
    if !step.failures.isEmpty { step.failures = [] }
    trail.begin(step: step.number, line: step.line)
  }

  /// Returns the time that it took, if that is wanted.
  private func runReducer(_ action: Slot) throws -> Int? {
    let context = usesContext ? source.stamp.context : nil
    try trail.enter(.reducer)
    let start = measuresTime ? Stopwatch.now : nil
    // What the reducer autoreleases must be gone before weak references are read.
    AutoreleasePool.draining { reduce(state.slot, action, context) }
    return start.map { Stopwatch.now &- $0 }
  }

  private func captureAfter(_ progress: inout Progress) throws {
    let previous = progress.hasBefore ? progress.step.diff.before.state : nil
    try progress.step.diff.after.capture(
      live, after: previous, keptIn: keeper.arena.map(Unretained.init), properties: properties,
      trail: trail)
    progress.hasAfter = true
  }

  private func evaluatePropertiesIfJudged() throws {
    guard alwaysEvaluatesProperties else { return }
    for index in properties.indices {
      try trail.enter(.property(index))
      properties[index].getter.evaluate(state.slot)
    }
    trail.leave()
  }
}

/// One pass of a log through a reducer. Every command consumes one of these.
package final class Fold {
  /// How much of each step to work out. Less is faster.
  package enum Detail: Int {
    /// The action and the violations. No old state is held.
    case outline
    /// Also the states before and after.
    case states
    /// Also the changes between them.
    case changes
  }

  package enum Event {
    case step
    case divergence(Divergence)
  }

  package struct Options {
    package var detail: Detail
    package var measuresTime: Bool = false
    /// The invariants to check, by index; `nil` for all.
    package var invariants: [Int]?
    package var comparesCheckpoints: Bool = true

    package init(_ detail: Detail) {
      self.detail = detail
    }
  }

  /// The fold that is running a user's code right now, for a crash handler to name.
  package static var running: Fold? { reducing?.takeUnretainedValue() }
  nonisolated(unsafe) private static var reducing: Unmanaged<Fold>?
  @exclusivity(unchecked) private var record: Record?

  package let feature: AnyFeature
  package let reader: LogReader
  /// Step 0 at first, then the latest step.
  @exclusivity(unchecked) package private(set) var step: Step
  /// May be changed between steps.
  @exclusivity(unchecked) package var detail: Detail
  /// Is asked of each action, by its step and time, whether to end the fold without taking it.
  @exclusivity(unchecked) var stopsBefore: ((Int, Timestamp?) -> Bool)?
  let live: LiveState
  let rules: RuleChecker

  private let options: Options
  private let knownCrash: Crash?
  private let actionLayout: Layout
  private let namer: ActionNamer = ActionNamer()
  private let checkpoints: CheckpointComparer
  @exclusivity(unchecked) private var action: Value?
  @exclusivity(unchecked) private var isSnapshotCurrent: Bool = false
  @exclusivity(unchecked) private var isStepKept: Bool = false

  init(
    _ reader: LogReader, through live: LiveState, of feature: AnyFeature, options: Options,
    knownCrash: Crash?
  )
    throws
  {
    self.feature = feature
    self.reader = reader
    self.live = live
    self.options = options
    self.knownCrash = knownCrash
    self.detail = options.detail
    self.actionLayout = .of(feature.actionType)
    self.rules = RuleChecker(
      invariants: feature.invariants, of: live,
      selected: options.invariants ?? Array(feature.invariants.indices))
    self.checkpoints = CheckpointComparer(feature: feature, reader: reader)
    self.step = Step(after: Snapshot())
    step.facts.number = live.stepNumber
    if step.number == 0 { rules.checkInitialState(for: step) }
    if detail != .outline { try bringSnapshotUpToDate() }
  }

  /// Whether the latest step is the one known to trap, past which there are no more.
  package var hasCrashed: Bool { step.number == knownCrash?.step }

  /// Takes the next action or finds a divergence; `nil` at the end of the log.
  package func next() throws -> Event? {
    while !hasCrashed, let event = try reader.next() {
      if case .action(let action, let record) = event {
        self.record = record
        if stopsBefore?(step.number + 1, record.time) == true { return nil }
        try take(action)
        return .step
      }
      guard options.comparesCheckpoints, case .checkpoint(let record) = event else { continue }
      if let divergence = try checkpoints.compare(line: record.line, with: live) {
        return .divergence(divergence)
      }
    }
    return nil
  }

  /// Takes the next action, passing over divergences; false at the end of the log.
  package func advance() throws -> Bool {
    while let event = try next() {
      if case .step = event { return true }
    }
    return false
  }

  /// The state now, which stays valid as the fold goes on.
  package func snapshot() throws -> Snapshot {
    try bringSnapshotUpToDate()
    step.diff.after.isKept = true
    return step.diff.after
  }

  /// The latest step, which then stays valid as the fold goes on.
  package func keepStep() -> Step {
    if !isStepKept, let action, !action.holdsReference {
      let arena = step.diff.arena
      step.facts.action = namer.name(arena.copy(action), in: arena)
    }
    isStepKept = true
    step.diff.before.isKept = true
    step.diff.after.isKept = true
    return step
  }

  /// The live state, which a later step may change.
  package var state: Any { live.state.loaded }

  /// The state now with its ignored fields too, valid while `arena` is.
  package func wholeState(in arena: Arena) throws -> Value {
    try arena.captured(live.wholeState)
  }

  /// The state now as a state file; `nil` if it is not Codable.
  package func stateFile() throws -> String? {
    try feature.encoded(state)?.compact
  }

  private func take(_ address: Slot) throws {
    if isStepKept {
      step = Step(after: step.diff.after)
      isStepKept = false
    }
    try Unretained(step).use { try take(address, as: $0, with: $0.diff) }
  }

  @inline(__always)
  private func take(_ address: Slot, as step: Step, with diff: StateDiff) throws {
    diff.reset()
    if detail != .outline { try bringSnapshotUpToDate() }
    // The reducer may mutate an object in the payload, so the action is captured first.
    var action = Value(layout: actionLayout, in: address)
    if actionLayout.mayHoldReference {
      action = try diff.arena.captured(action)
    }
    self.action = action
    live.stepNumber &+= 1
    step.facts.number = live.stepNumber
    step.facts.line = record?.line ?? 0
    step.facts.time = record?.time
    step.facts.action = namer.name(action, in: diff.arena)
    if step.hasViolations { step.facts.violations = [] }
    live.latestTime = step.time ?? live.latestTime

    Self.reducing = .passUnretained(self)
    defer { Self.reducing = nil }
    if hasCrashed {
      step.facts.violations = [Violation(name: Violation.crash, reason: knownCrash?.reason)]
      step.facts.nanoseconds = 0
    } else {
      try rules.checkBefore(address, for: step)
      reduce(address, for: step)
      rules.checkAfter(address, for: step)
      // An object in the payload must live no longer than it did in the app.
      if action.holdsReference { reader.releaseAction() }
    }
    isSnapshotCurrent = detail != .outline
    guard isSnapshotCurrent else { return }
    try diff.moveOn(to: live.state, properties: feature.properties)
    if detail == .changes { diff.findChanges(properties: feature.properties) }
  }

  @inline(__always)
  private func reduce(_ action: Slot, for step: Step) {
    let state = live.state.slot
    let context = feature.usesContext ? makeContext() : nil
    guard options.measuresTime else { return feature.reduce(state, action, context) }
    let start = Stopwatch.now
    feature.reduce(state, action, context)
    step.facts.nanoseconds = Stopwatch.now &- start
  }

  private func makeContext() -> ActionContext {
    if step.time == nil {
      reader.warnOnce(LogProblem(.missingTime, file: reader.fileName, line: step.line))
    }
    return ActionContext(
      now: live.latestTime?.date ?? Date(timeIntervalSinceReferenceDate: 0),
      seed: record?.seed ?? UInt64(step.number))
  }

  @inline(__always)
  private func bringSnapshotUpToDate() throws {
    if isSnapshotCurrent { return }
    if step.diff.after.isKept { step.diff.after = Snapshot() }
    try step.diff.after.capture(live.state, properties: feature.properties, after: nil)
    isSnapshotCurrent = true
  }
}

/// A step at which the reducer is known to trap, so that a fold can stop short of it.
package struct Crash: Equatable {
  package let step: Int
  package let reason: String

  package init(step: Int, reason: String) {
    self.step = step
    self.reason = reason
  }
}

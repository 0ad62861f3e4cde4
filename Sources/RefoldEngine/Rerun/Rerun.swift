/// Follows a rerun's actions without changing what they do.
protocol RerunObserver: AnyObject {
  func willReduce(_ action: Slot, atLine line: Int) throws
  /// Is called for the start and after each step, and once more where the rerun ends.
  func didReach(step: Int, isLast: Bool) throws
}

/// The steps that the app's reducer makes of some actions, and all that weakens a verdict on them.
final class Rerun: StepSource {
  let resumedStep: Int?
  @exclusivity(unchecked) var observers: [any RerunObserver] = []

  private let log: Log
  private let actions: ActionSource
  private let stepper: Stepper
  private var checkpoints: CheckpointComparer
  private let feature: AnyFeature
  /// What `advance` has found.
  @exclusivity(unchecked) private var upcoming: LogReader.Event = .gap
  /// Whether the latest step's record has the app's changes too, which are yet to be compared.
  @exclusivity(unchecked) private var owesComparison: Bool = false
  @exclusivity(unchecked) private var stepNumber: Int = 0
  private let isStartRebuilt: Bool
  /// The feature's own initial state, to compare with a second evaluation.
  private var initialState: Snapshot?
  /// `nil` where the state's type has room for none, or nobody will hear of them.
  @exclusivity(unchecked) private var blindSpots: BlindSpots?

  /// - Parameter bookmark: A step to go on from, in place of the start.
  init(
    of actions: ActionSource, in log: Log, _ options: Pass.Options,
    resuming bookmark: Bookmark? = nil
  ) throws {
    var isStartRebuilt = true
    feature = try log.feature
    stepper = try Stepper(for: log, options) {
      try bookmark.map { LiveState(copying: $0.live) }
        ?? log.start().makeLive { problem in
          if case .keptInitial = problem.fault { isStartRebuilt = false }
          log.warn(problem)
        }
    }
    stepper.releaseAction = actions.reader.releaseAction
    self.isStartRebuilt = isStartRebuilt
    self.log = log
    self.actions = actions
    self.resumedStep = bookmark?.stepNumber
    self.checkpoints = CheckpointComparer(for: log)
  }

  /// The state itself, which every step changes.
  var live: LiveState { stepper.live }
  var tracker: ActivityTracker { stepper.tracker }

  var judged: (live: LiveState, tracker: ActivityTracker)? { (live, tracker) }
  var fileName: String { log.name }
  var haltStep: Int { stepper.knownHalt?.step ?? .max }

  func start(_ step: inout Step, in detail: Pass.Detail) throws {
    if actions is LogSource { try examineStartingState() }
    try stepper.start(&step, in: detail)
    try tellObservers(isLast: false)
  }

  func advance() throws -> StepEvent? {
    if owesComparison {
      owesComparison = false
      return try followChanges()
    }
    guard let event = try actions.next() else {
      try tellObservers(isLast: true)
      return nil
    }
    upcoming = event
    switch event {
    case .action: break
    case .noAction: owesComparison = actions.follower != nil
    case .gap: try actions.follower?.takeState()
    case .ending: return try followChanges()
    case .checkpoint:
      try actions.follower?.takeState()
      return .checkpoint(line: actions.reader.latest.line)
    }
    return .step(at: actions.reader.latest.envelope.time)
  }

  private func followChanges() throws -> StepEvent {
    try checkpoints.followChanges(with: actions.follower)
    return .checkpoint(line: actions.reader.latest.line)
  }

  func take(_ step: inout Step, in detail: Pass.Detail) throws {
    actions.advance(&step.stamp, toStep: step.number)
    switch upcoming {
    case .action(let action):
      try tellObservers { try $0.willReduce(action, atLine: step.stamp.line) }
      try stepper.take(action, as: &step, in: detail)
    case .noAction:
      let state = try live.applying(actions.reader.latestJSON, of: log, line: step.line)
      try stepper.setState(as: &step, named: NamedAction.noAction, in: detail) {
        try state.lay(over: $0, keepsWhatFails: true, warn: actions.reader.warnOnce)
      }
    default:
      let state = RecordedState(
        try actions.reader.checkpointState(), of: feature.stateType,
        vocabulary: feature.format.vocabulary)
      live.lacksPast = true
      try stepper.setState(as: &step, named: NamedAction.gap, in: detail) {
        try state.lay(over: $0, warn: log.warn)
      }
    }
    stepNumber = step.number
    blindSpots?.add(in: step.diff.patch, using: step.diff.arena)
    try tellObservers(isLast: false)
  }

  func compareCheckpoint() throws -> CheckpointResult {
    if case .checkpoint = upcoming {
      return try checkpoints.compare(latestIn: actions.reader, with: live)
    }
    return try actions.follower.map { try checkpoints.compare($0, in: actions.reader, with: live) }
      ?? .noNews
  }

  func wholeState(beside snapshot: Snapshot) throws -> Value {
    try live.capturedWhole(in: snapshot.arena)
  }

  func stateFile() -> String { RecordedState.file(of: live.state) }

  func markHalt(_ step: inout Step, in detail: Pass.Detail) throws {
    try stepper.markHalt(&step, in: detail)
  }

  func snapshot(after step: inout Step) throws -> Snapshot { try stepper.snapshot(after: &step) }

  func forgetRuleUses() {
    stepper.rules.forgetUses()
  }

  /// It evaluates `initial` again, which may disturb the state.
  func conclude(_ verdict: inout Verdict) throws {
    try tellObservers(isLast: true)
    verdict.ruleUses = stepper.rules.uses
    verdict.caveats += (isStartRebuilt ? [] : [.startNotRebuilt]) + actions.caveats
    if actions is LogSource, verdict.halted == nil { verdict.caveats += try unrecordedParts() }
    if live.lacksPast, !stepper.rules.monitorNames.isEmpty {
      verdict.caveats.append(.monitorsOff(stepper.rules.monitorNames))
    }
    if blindSpots != nil, verdict.halted == nil { noteBlindSpotsInLiveState() }
    if let paths = blindSpots?.paths, !paths.isEmpty { verdict.caveats.append(.blindSpots(paths)) }
    if let first = initialState, mayRepeatInitial(first), let paths = try? unsteadyPaths(of: first),
      !paths.isEmpty
    {
      verdict.caveats.append(.unsteadyInitialState(paths))
    }
  }

  private func tellObservers(isLast: Bool) throws {
    try tellObservers { try $0.didReach(step: stepNumber, isLast: isLast) }
  }

  private func tellObservers(_ tell: (any RerunObserver) throws -> Void) rethrows {
    if !observers.isEmpty { try observers.forEach(tell) }
  }

  private func examineStartingState() throws {
    try feature.confirmIgnoredPaths(in: live)
    if BlindSpots.mayBe(in: live.state.layout) { blindSpots = BlindSpots() }
    let start = noteBlindSpotsInLiveState()
    if !log.hasGivenState { initialState = start }
  }

  /// Returns the state. One that cannot be captured is refused by whatever needs to show it.
  @discardableResult
  private func noteBlindSpotsInLiveState() -> Snapshot? {
    guard let state = try? Snapshot(of: live.state, numbering: live.numbering) else { return nil }
    blindSpots?.add(in: state.state, at: StatePath(), using: state.arena)
    return state
  }

  /// Names the parts of the state that the log's own states can neither start nor confirm, unless they are ignored.
  private func unrecordedParts() throws -> [Caveat] {
    var options = try feature.layoutOptions()
    var parts = actions.reader.omissions.unrecorded.filter {
      !options.leavesOut(StatePath(generalized: $0.path))
    }
    // Format 2 does not list them.
    if log.opening?.header.version == 2, log.opening?.state?.root.key(FormKey.fields) != nil {
      options.purpose = .recordingState
      let state = Value(layout: .of(feature.stateType, options), in: live.state.slot)
      parts.formUnion(RecordedForm(of: state).unrecorded)
    }
    return Caveat.all(forUnrecorded: parts)
  }

  /// Where evaluations of `initial` differ, other than by what the log has done to a singleton.
  private func unsteadyPaths(of first: Snapshot) throws -> [StatePath] {
    let (second, third) = (try initialStateAgain(), try initialStateAgain())
    // The clock may not have moved between the last two.
    let overPass = StateDiff(from: first, to: second)
    let dates = overPass.changes.compactMap { change -> StatePath? in
      guard case .replace(let old, _) = change.operation, old.kind == .leaf(.date) else {
        return nil
      }
      return change.statePath(using: overPass.arena).generalized
    }
    return dates.reduce(StateDiff(from: second, to: third).generalizedPaths) {
      $0.contains($1) ? $0 : $0 + [$1]
    }
  }

  private func initialStateAgain() throws -> Snapshot {
    let again = try tracker.during(.initialAgain) {
      try LogStart(feature: feature, layout: log.stateLayout).makeLive()
    }
    return try withExtendedLifetime(again) {
      try Snapshot(of: again.state, numbering: again.numbering)
    }
  }

  /// A second evaluation may trap, as one that configures something does. Where that would end the
  /// caller's process, it is risked only for a state with a date or a UUID in it.
  private func mayRepeatInitial(_ first: Snapshot) -> Bool {
    guard log.context.witness != nil else {
      return !log.context.options.avoidedActivities.contains(.initialAgain)
    }
    return first.state.contains(in: Arena()) { $0.kind == .leaf(.date) || $0.kind == .leaf(.uuid) }
  }
}

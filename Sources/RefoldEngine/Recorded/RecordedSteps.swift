/// The steps that an app recorded, read with none of its code. Where this program has the feature, that judges them.
final class RecordedSteps: StepSource {
  private let log: Log
  private let reader: LogReader
  private let follower: StateFollower
  private let judge: RecordedStateJudge?
  /// The parts that the feature ignores; `nil` if there are none.
  private let ignored: LayoutOptions?
  @exclusivity(unchecked) private var actions: RecordedActions = RecordedActions()
  /// What `advance` has found.
  @exclusivity(unchecked) private var upcoming: LogReader.Event?
  /// What came after an action, where that was not its changes.
  @exclusivity(unchecked) private var readAhead: Result<LogReader.Event?, any Error>?
  @exclusivity(unchecked) private var unknown: (count: Int, firstStep: Int)?
  @exclusivity(unchecked) private var followsUnknownStep: Bool = false
  /// The app's own, where the log ends inside an action.
  private var crash: Halt?

  init(of log: Log, knowing types: DescribedTypes, _ options: Pass.Options) throws {
    guard let opening = log.opening else { preconditionFailure("only a header describes types") }
    guard log.reference.initialState == nil else {
      throw RefoldError(
        .other(
          "--initial needs the reducer: what the app recorded goes on from its own first state"))
    }
    self.log = log
    reader = log.makeReader(teaching: types)
    follower = try StateFollower(of: opening, knowing: types, in: reader)
    judge = try log.declared.flatMap { try RecordedStateJudge(for: $0, of: log, options) }
    ignored = try log.declared.flatMap { $0.ignoredPaths.isEmpty ? nil : try $0.layoutOptions() }
    log.warnIfRedacted()
  }

  var fileName: String { log.name }

  var resumedStep: Int? { nil }

  var haltStep: Int { judge?.knownHalt?.step ?? .max }

  var judged: (live: LiveState, tracker: ActivityTracker)? { judge.map { ($0.live, $0.tracker) } }

  func stateFile() throws -> String { follower.state.markedJSON }

  func wholeState(beside snapshot: Snapshot) -> Value { snapshot.state }

  func start(_ step: inout Step, in detail: Pass.Detail) throws {
    followsUnknownStep = !follower.state.isKnown
    step.doubt = followsUnknownStep ? .unknown : nil
    refill(&step.diff.after)
    defer { step.diff.before = step.diff.after }
    try judge?.start(&step, from: follower.state)
  }

  func advance() throws -> StepEvent? {
    while let event = try readAhead.take()?.get() ?? reader.next() {
      switch event {
      case .action, .noAction, .gap:
        upcoming = event
        return .step(at: reader.latest.envelope.time)
      case .checkpoint:
        try confirmState()
      case .ending:
        try follower.lose(because: Misfit("these changes follow no action", at: reader.latestJSON))
      }
    }
    return nil
  }

  func take(_ step: inout Step, in detail: Pass.Detail) throws {
    step.stamp.advance(to: reader.latest, number: step.number)
    step.diff.forgetChanges()
    step.diff.swapSides()
    // The tree that held the state before last is to be changed in place.
    step.diff.after.empty()
    let record = reader.latest
    var isAction = false
    switch upcoming {
    case .action:
      isAction = true
      try takeAction(as: &step)
    case .noAction:
      step.action = NamedAction(NamedAction.noAction)
      try takeChanges(as: &step)
    default:
      step.action = NamedAction(NamedAction.gap)
      try takeState(as: &step)
      judge?.live.lacksPast = true
    }
    if step.hasKnownState, followsUnknownStep { step.doubt = .cumulative }
    followsUnknownStep = !step.hasKnownState
    if followsUnknownStep, crash == nil {
      unknown = ((unknown?.count ?? 0) + 1, unknown?.firstStep ?? step.number)
    }
    try judge?.take(&step, ofActionIn: isAction ? record : nil, reaching: follower.state)
    if crash != nil { throw KnownHalt() }
  }

  func compareCheckpoint() -> CheckpointResult { .noNews }

  func markHalt(_ step: inout Step, in detail: Pass.Detail) {
    judge?.tracker.leave()
    guard let halt = crash ?? judge?.knownHalt else {
      preconditionFailure("only a known halt is stopped at")
    }
    step.failures.insert(.halt(halt), at: 0)
    step.diff.after.properties = BorrowedArray()
  }

  func snapshot(after step: inout Step) -> Snapshot { step.diff.after }

  func forgetRuleUses() {
    judge?.rules.forgetUses()
  }

  func conclude(_ verdict: inout Verdict) {
    verdict.isRecorded = true
    verdict.ruleUses = judge?.rules.uses ?? []
    verdict.caveats += log.headerCaveats + reader.omissions.caveats
    verdict.caveats += Caveat.all(
      forUnrecorded: reader.omissions.unrecorded.filter {
        ignored?.leavesOut(StatePath(generalized: $0.path)) != true
      })
    if let unknown {
      verdict.caveats.append(.unknownChanges(count: unknown.count, firstStep: unknown.firstStep))
    }
    verdict.caveats += judge?.caveats ?? []
  }

  private func takeAction(as step: inout Step) throws {
    do {
      step.action = try actions.action(
        in: reader.latestJSON, knowing: follower.state.types, keptIn: step.diff.arena)
    } catch {
      try reader.reject(reader.problem(error))
      step.action = NamedAction(Name("(damaged)"))
    }
    // A fault in the next record is told after this step.
    let next = Result { try reader.next() }
    switch next {
    case .success(.ending?): return try takeChanges(as: &step)
    case .success(.checkpoint?): return try takeState(as: &step)
    case .success(nil) where reader.unfinishedLine != nil && !log.input.isBeingWritten:
      crash = Halt(.crash, in: .reducer, fileName: log.name, step: step.number, line: step.line)
      crash?.reason = "the app began this action, and its log ends there"
    default: break
    }
    readAhead = next
    step.doubt = .unknown
    refill(&step.diff.after)
  }

  private func takeChanges(as step: inout Step) throws {
    var isKnown = true
    try step.diff.takeChanges { differ in
      let count = try follower.applyChanges(noting: differ)
      isKnown = count != nil
      guard let ignored else { return count ?? 0 }
      let total = differ.changes.count
      differ.removeChanges { ignored.leavesOut($0.statePath(using: differ.arena).generalized) }
      return max(0, (count ?? 0) - (total - differ.changes.count))
    }
    step.nanoseconds = reader.latestJSON[.nanoseconds]?.wholeNumber.map { Int(min($0, 1 << 44)) }
    step.doubt = !isKnown ? .unknown : reader.latest.overlaps ? .overlapping : nil
    refill(&step.diff.after)
  }

  private func takeState(as step: inout Step) throws {
    let isKnown = try follower.takeState()
    refill(&step.diff.after)
    guard isKnown else {
      step.doubt = .unknown
      return
    }
    step.diff.findChanges()
  }

  /// A whole state that follows a step's changes, as at the start of a part, must be the one that they made.
  private func confirmState() throws {
    let (arena, wasCurrent) = (Arena(), follower.state.isKnown && !followsUnknownStep)
    let reached = follower.state.parts(keptIn: arena).state
    guard try follower.takeState(), wasCurrent,
      !Comparison.areSame(reached, follower.state.parts(keptIn: arena).state, in: arena)
    else { return }
    try reader.reject(
      reader.problem(
        Misfit(
          "this is not the state that the changes before it lead to; the log has been edited or damaged",
          at: reader.latestJSON)))
  }

  private func refill(_ snapshot: inout Snapshot) {
    let (state, arena) = (follower.state, snapshot.unretainedArena)
    let parts = arena.use(state.parts)
    let fields = state.types.properties.fields
    snapshot.state = parts.state
    snapshot.properties = arena.use {
      $0.list(count: fields.count) {
        Snapshot.Property(name: fields[$0].name, value: parts.properties.field($0))
      }
    }
  }
}

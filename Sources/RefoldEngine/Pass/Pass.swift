/// One run of actions through a reducer. Every command that reads a log in order consumes its steps.
///
/// ```swift
/// var pass = try log.pass(Pass.Options(.changes))
/// try pass.forEachStep { step in pen.write(step) }
/// let verdict = try pass.finish()
/// ```
package struct Pass {
  typealias Visitor = (inout Step) throws -> Bool

  private enum Phase {
    case atStart, running, ended
  }

  private let log: Log
  private let testimony: CarryOverWitness.Testimony?
  private var options: Options
  private let stepper: Stepper
  private var progress: Stepper.Progress
  let referee: Referee?
  private var checkpoints: CheckpointComparer
  private var verdict: Verdict
  private var phase: Phase
  /// The feature's own initial state, to compare with a second evaluation.
  private var initialState: Snapshot?
  /// `nil` where the state's type has room for none, or nobody will hear of them.
  private var blindSpots: BlindSpots?

  /// - Parameter bookmark: A step to go on from, in place of the start.
  init(
    over source: ActionSource, of log: Log, _ options: Options,
    testimony: CarryOverWitness.Testimony? = nil, resuming bookmark: Bookmark? = nil
  ) throws {
    self.log = log
    self.options = options
    self.testimony = testimony
    self.stepper = try Stepper(over: source, of: log, options, resuming: bookmark)
    self.referee = options.legality.map { [stepper] legality in
      let playbook = Playbook(
        of: log.feature, state: stepper.live.state.slot, trail: stepper.trail,
        answerNames: legality.answerNames ?? [])
      return Referee(legality, following: playbook)
    }
    self.progress = Stepper.Progress(atStep: bookmark?.stepNumber ?? 0)
    self.checkpoints = CheckpointComparer(for: log)
    self.verdict = Verdict(on: log.name)
    self.phase = bookmark == nil ? .atStart : .running
  }

  /// The state itself, which every step changes.
  package var live: LiveState { stepper.live }
  var trail: Trail { stepper.trail }
  var stateKeeper: StateKeeper { stepper.keeper }

  /// Lends each step in turn.
  package mutating func forEachStep(_ visit: (Step) throws -> Void) throws {
    try run(until: { step in
      try visit(step)
      return false
    })
  }

  /// Lends each step in turn until `isDone` says so. A later call goes on from there.
  package mutating func run(until isDone: (Step) throws -> Bool) throws {
    try run(lendingInPlace: { try isDone($0) })
  }

  /// As `run(until:)`, for the innermost loops. It spares a copy of each step, which must not be changed.
  ///
  /// Capture objects as `Unretained`: whatever the closure holds strongly is retained at each step.
  mutating func run(lendingInPlace isDone: Visitor) throws {
    do {
      try fold(until: isDone)
    } catch is Trail.KnownHalt {
      try endAtHalt()
      _ = try isDone(&progress.step)
    }
    try testimony?.observe(live, atStep: progress.step.number)
  }

  /// Judges the rest of the actions without showing them.
  package mutating func runUnseen() throws {
    options.detail = .failures
    try run(lendingInPlace: { _ in false })
  }

  /// The state now; `nil` if the pass has halted, or does in one of this state's properties.
  package mutating func snapshot() throws -> Snapshot? {
    guard verdict.halted == nil else { return nil }
    do {
      return try stepper.snapshot(&progress)
    } catch is Trail.KnownHalt {
      try endAtHalt()
      return nil
    }
  }

  /// Call this last: it evaluates `initial` again, which may disturb the state.
  package mutating func finish() throws -> Verdict {
    verdict.stepCount = progress.step.number
    verdict.ruleUses = stepper.rules.uses
    verdict.caveats += log.startingCaveats + stepper.source.caveats
    if stepper.source is LogSource, verdict.halted == nil {
      verdict.caveats += try log.unrecordedParts(of: live)
    }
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
    return verdict
  }

  /// Where evaluations of `initial` differ, other than by what the log has done to a singleton.
  private func unsteadyPaths(of first: Snapshot) throws -> [StatePath] {
    let second = try stepper.initialStateAgain()
    let third = try stepper.initialStateAgain()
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

  /// A second evaluation may trap, as one that configures something does. Where that would end the
  /// caller's process, it is risked only for a state with a date or a UUID in it.
  private func mayRepeatInitial(_ first: Snapshot) -> Bool {
    guard log.context.witness != nil else {
      return !log.context.options.avoidedActivities.contains(.initialAgain)
    }
    return first.state.contains(in: Arena()) { $0.kind == .leaf(.date) || $0.kind == .leaf(.uuid) }
  }

  private mutating func fold(until isDone: Visitor) throws {
    if phase == .atStart, try start(isDone) { return }
    // Loading these at each step would count references to them.
    let (stepper, source) = (stepper, stepper.source)
    while phase == .running {
      switch try nextEvent(from: source) {
      case .action(let action) where referee != nil:
        let isLast = try step(with: stepper, isDone) { [referee] stepper, progress, detail in
          try referee?.judge(action, atLine: stepper.source.stamp.line) {
            try stepper.take(action, &progress, in: detail)
          }
        }
        if isLast { return }
      case .action(let action):
        if try step(with: stepper, isDone, take: { try $0.take(action, &$1, in: $2) }) { return }
      case .gap:
        if try step(with: stepper, isDone, take: { try $0.bridgeGap(&$1, in: $2) }) { return }
      case .checkpoint:
        if let step = try divergence(), try deliver(step, to: isDone) { return }
      case nil:
        try end()
      }
    }
  }

  private mutating func start(_ isDone: Visitor) throws -> Bool {
    phase = .running
    if stepper.source is LogSource { try examineStartingState() }
    progress.step.isInRange = options.range.side(ofStep: 0, at: nil) == .inside
    let detail = detailOfNextStep(haltStep: stepper.haltStep)
    try stepper.start(&progress, in: detail)
    return try deliverLatest(to: isDone)
  }

  private mutating func examineStartingState() throws {
    try log.feature.confirmIgnoredPaths(in: live)
    if BlindSpots.mayBe(in: live.state.layout) { blindSpots = BlindSpots() }
    let start = noteBlindSpotsInLiveState()
    if !log.hasGivenState { initialState = start }
  }

  /// Returns the state. One that cannot be captured is refused by whatever needs to show it.
  @discardableResult
  private mutating func noteBlindSpotsInLiveState() -> Snapshot? {
    guard let state = try? Snapshot(of: live.state, numbering: live.numbering) else { return nil }
    blindSpots?.add(in: state.state, at: StatePath(), using: state.arena)
    return state
  }

  @inline(__always)
  private mutating func nextEvent(from source: ActionSource) throws -> LogReader.Event? {
    guard options.outsideRange != .judged, options.range.ends(atStep: progress.step.number) else {
      return try source.next()
    }
    // Past the range, only the last step's checkpoint is of interest, and no damage is.
    return try? source.next()
  }

  @inline(__always)
  private mutating func step(
    with stepper: Stepper, _ isDone: Visitor,
    take: (Stepper, inout Stepper.Progress, Detail) throws -> Void
  ) throws -> Bool {
    let side = options.range.side(ofStep: progress.step.number &+ 1, at: stepper.source.stamp.time)
    if options.outsideRange != .judged {
      if side == .after {
        try end()
        return false
      }
      if !progress.step.isInRange { stepper.rules.forgetUses() }
    }
    progress.step.isInRange = side == .inside
    if side == .inside { verdict.countInRange &+= 1 }
    let detail = detailOfNextStep(haltStep: stepper.haltStep)
    try take(stepper, &progress, detail)
    if blindSpots != nil {
      blindSpots?.add(in: progress.step.diff.patch, using: progress.step.diff.arena)
    }
    verdict.reducerNanoseconds &+= progress.step.nanoseconds ?? 0
    return try deliverLatest(to: isDone)
  }

  /// Steps that nobody is shown need no detail. One that halts is always shown.
  ///
  /// It is `mutating` only because Swift would otherwise copy the whole pass to call it.
  @inline(__always)
  private mutating func detailOfNextStep(haltStep: Int) -> Detail {
    let number = progress.step.number &+ 1
    if number >= haltStep { return max(options.detail, .actions) }
    guard progress.step.isInRange || options.outsideRange == .lent else { return .failures }
    guard let focus = options.focus, !focus.includes(number) else { return options.detail }
    return focus.otherDetail
  }

  @inline(__always)
  private mutating func deliverLatest(to isDone: Visitor) throws -> Bool {
    if CarryOverWitness.Testimony.isSampled(progress.step.number), let testimony {
      try testimony.observe(live, atStep: progress.step.number)
    }
    return try Self.deliver(&progress.step, to: isDone, options.outsideRange, &verdict)
  }

  private mutating func deliver(_ step: Step, to isDone: Visitor) throws -> Bool {
    var step = step
    return try Self.deliver(&step, to: isDone, options.outsideRange, &verdict)
  }

  /// Static and `inout`, so that the step is lent where it is rather than copied.
  @inline(__always)
  private static func deliver(
    _ step: inout Step, to isDone: Visitor, _ outside: OutsideRange,
    _ verdict: inout Verdict
  ) throws -> Bool {
    if !step.failures.isEmpty, step.isInRange || outside == .judged {
      verdict.count(failuresOf: step)
    }
    return try (step.isInRange || outside == .lent) && isDone(&step)
  }

  /// The step to deliver for a checkpoint, if it is a failure.
  private mutating func divergence() throws -> Step? {
    let (latest, reader) = (progress.step, stepper.source.reader)
    let line = reader.latest.line
    let isFailure =
      options.divergences == .failures && (latest.isInRange || options.outsideRange == .judged)
    let isNews = options.divergences != .unseen && verdict.caveats.isEmpty
    guard isFailure || isNews else { return nil }
    guard let diff = try checkpoints.compare(latestIn: reader, with: live) else {
      if checkpoints.haveAllAgreed { verdict.confirmedStep = latest.number }
      return nil
    }
    guard isFailure else {
      verdict.caveats = [.divergence(step: latest.number, line: line)]
      return nil
    }
    var step = Step(.divergence, number: latest.number, diff: diff)
    step.line = line
    step.isInRange = latest.isInRange
    step.failures = [.divergence]
    return step
  }

  private mutating func end() throws {
    phase = .ended
    try options.range.confirm(lastStep: progress.step.number, in: log.name)
  }

  private mutating func endAtHalt() throws {
    phase = .ended
    try stepper.markHalt(&progress, in: options.detail)
    verdict.count(failuresOf: progress.step)
  }
}

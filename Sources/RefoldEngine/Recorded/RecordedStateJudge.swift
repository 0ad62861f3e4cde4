/// Puts the states that an app recorded to a feature's rules and properties. It never runs the reducer.
///
/// Those take the app's own types, so each state is laid over a live one, and each action is built by a reader of its own.
final class RecordedStateJudge {
  let live: LiveState
  let tracker: ActivityTracker
  let rules: RuleChecker
  let knownHalt: Halt?
  private let feature: AnyFeature
  private let properties: [(index: Int, property: AnyFeature.Property)]
  private let log: Log
  private lazy var actions: LogReader = log.makeReader(isAside: true, buildsActions: true)
  /// That reader's latest action, which may be of a later step.
  private var nextAction: Slot?
  /// Whether `live` is the state that the next action meets.
  private var isCurrent: Bool = false
  /// Why something could not be rebuilt, the first time.
  private var shortfall: String?

  /// `nil` if there is nothing to check or to compute.
  init?(for feature: AnyFeature, of log: Log, _ options: Pass.Options) throws {
    properties = options.evaluatesProperties ? log.unrecordedProperties : []
    if properties.isEmpty, options.rules?.isEmpty ?? feature.invariants.isEmpty { return nil }
    self.feature = feature
    self.log = log
    tracker = ActivityTracker(through: log.name, in: log.context)
    knownHalt = log.context.knownHalt?.named(in: feature)
    live = try tracker.during(.startingState) {
      try LiveState(of: feature, layout: feature.stateLayout()) { _ in }
    }
    live.lacksPast = log.opening?.isLaterPart == true
    rules = RuleChecker(feature.invariants, selected: options.rules, of: live, tracker: tracker)
  }

  var caveats: [Caveat] {
    (shortfall.map { [.notRebuilt(cause: $0)] } ?? [])
      + (live.lacksPast && !rules.monitorNames.isEmpty ? [.monitorsOff(rules.monitorNames)] : [])
  }

  func start(_ step: inout Step, from state: PatchedState) throws {
    try reach(state, at: step)
    if isCurrent { try rules.checkStart(noting: &step.failures) }
    try addProperties(to: &step)
  }

  /// - Parameter record: `nil` for a step with no action.
  func take(_ step: inout Step, ofActionIn record: Record?, reaching state: PatchedState) throws {
    let action = rules.needsActions ? record.flatMap(action) : nil
    tracker.begin(step: step.number, line: step.line)
    let actionWithState = isCurrent ? action : nil
    if let action = actionWithState {
      try rules.checkBefore(action, in: Unretained(step.diff.arena), noting: &step.failures)
    }
    tracker.leave()
    try reach(state, at: step)
    if isCurrent, let action = actionWithState {
      try rules.checkAfter(action, noting: &step.failures)
    } else {
      if record != nil { live.lacksPast = true }
      if isCurrent { try rules.checkStart(noting: &step.failures) }
    }
    try addProperties(to: &step)
  }

  private func action(in record: Record) -> Slot? {
    while nextAction == nil || actions.latest.offset < record.offset {
      guard let event = try? actions.next() else {
        nextAction = nil
        break
      }
      if case .action(let action) = event { nextAction = action } else { nextAction = nil }
    }
    if let nextAction, actions.latest.offset == record.offset { return nextAction }
    shortfall = shortfall ?? "the action on line \(record.line) cannot be rebuilt"
    return nil
  }

  private func reach(_ state: PatchedState, at step: Step) throws {
    isCurrent = step.hasKnownState
    guard isCurrent else { return }
    let document = try JSONDocument(
      state: WrittenValue(json: state.markedJSON), fileName: log.name, line: max(1, step.line))
    let recorded = RecordedState(document, of: feature.stateType, vocabulary: log.stateVocabulary())
    try tracker.during(.startingState) {
      try recorded.lay(over: live.state.slot, keepsWhatFails: true) { problem in
        switch problem.fault {
        case .keptInitial(let cause): shortfall = shortfall ?? cause
        case .defaultedField, .standIn: shortfall = shortfall ?? problem.cause
        default: break
        }
      }
    }
  }

  private func addProperties(to step: inout Step) throws {
    defer { tracker.leave() }
    if properties.isEmpty { return }
    let (recorded, arena) = (step.diff.after.properties, step.diff.after.arena)
    step.diff.after.properties = try arena.list(count: recorded.count + properties.count) { place in
      guard place >= recorded.count else { return recorded[place] }
      let (index, property) = properties[place - recorded.count]
      try tracker.enter(.property(index))
      return Snapshot.Property(
        name: property.name,
        value: try property.getter.captured(
          from: live.state.slot, in: arena, numbering: live.numbering))
    }
    if step.kind == .action { step.diff.addChanges(ofPropertiesFrom: recorded.count) }
  }
}

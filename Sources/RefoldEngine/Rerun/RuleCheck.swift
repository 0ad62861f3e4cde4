/// One rule in one pass. Each kind of rule is a subclass, which calls its closures without copying them.
class RuleCheck {
  fileprivate struct Subject {
    let invariant: Invariant
    /// Its place in the feature.
    let index: Int
    let state: Slot
    let tracker: ActivityTracker
  }

  /// How often it has had something to check.
  @exclusivity(unchecked) final var useCount: Int = 0
  fileprivate let subject: Subject

  fileprivate init(_ subject: Subject) {
    self.subject = subject
  }

  static func make(
    for invariant: Invariant, at index: Int, in live: LiveState, tracker: ActivityTracker
  )
    -> RuleCheck
  {
    let subject = Subject(
      invariant: invariant, index: index, state: live.state.slot, tracker: tracker)
    return switch invariant.rule {
    case .always(let holds): AlwaysCheck(subject, holds: holds)
    case .whenSending(let condition): SendingCheck(subject, condition: condition)
    case .transition(let getter, let holds): TransitionCheck(subject, getter: getter, holds: holds)
    case .monitor(_, let holds):
      MonitorCheck(subject, in: live, holds: holds)
    }
  }

  final var name: String { subject.invariant.name }
  final var kind: Invariant.Kind { subject.invariant.kind }

  func before(_ action: Slot, in arena: Unretained<Arena>, noting failures: inout [Failure]) throws
  {}
  func after(_ action: Slot, noting failures: inout [Failure]) throws {}

  @inline(__always)
  fileprivate final func enter() throws(KnownHalt) {
    try subject.tracker.enter(.rule(subject.index))
  }

  fileprivate final func note(
    _ holds: Bool, because reason: @autoclosure () -> String? = nil, in failures: inout [Failure]
  ) {
    useCount &+= 1
    if !holds { failures.append(.violation(rule: name, reason: reason())) }
  }
}

final class AlwaysCheck: RuleCheck {
  private let holds: Invariant.Test

  fileprivate init(_ subject: Subject, holds: @escaping Invariant.Test) {
    self.holds = holds
    super.init(subject)
  }

  override func after(_ action: Slot, noting failures: inout [Failure]) throws {
    try checkState(noting: &failures)
  }

  func checkState(noting failures: inout [Failure]) throws(KnownHalt) {
    try enter()
    note(holds(subject.state), in: &failures)
  }
}

private final class SendingCheck: RuleCheck {
  private let condition: Invariant.Condition

  init(_ subject: Subject, condition: Invariant.Condition) {
    self.condition = condition
    super.init(subject)
  }

  override func before(
    _ action: Slot, in arena: Unretained<Arena>, noting failures: inout [Failure]
  ) throws {
    try enter()
    guard condition.applies(action) else { return }
    note(condition.holds(subject.state), because: condition.reason(subject.state), in: &failures)
  }
}

private class RememberingCheck: RuleCheck {
  @exclusivity(unchecked) final var memory: Slot?
  private let holds: Invariant.RememberingTest

  init(_ subject: Subject, memory: Slot?, holds: @escaping Invariant.RememberingTest) {
    self.memory = memory
    self.holds = holds
    super.init(subject)
  }

  override func after(_ action: Slot, noting failures: inout [Failure]) throws {
    try enter()
    if let memory { note(holds(memory, action, subject.state), in: &failures) }
  }
}

/// A monitor, which would raise false alarms without all that came before.
private final class MonitorCheck: RememberingCheck {
  private let live: LiveState

  init(_ subject: Subject, in live: LiveState, holds: @escaping Invariant.RememberingTest) {
    self.live = live
    super.init(subject, memory: live.memories[subject.index]?.slot, holds: holds)
  }

  override func after(_ action: Slot, noting failures: inout [Failure]) throws {
    if !live.lacksPast { try super.after(action, noting: &failures) }
  }
}

/// A monitor whose memory is what it read just before the action.
private final class TransitionCheck: RememberingCheck {
  private let getter: StateGetter

  init(_ subject: Subject, getter: StateGetter, holds: @escaping Invariant.RememberingTest) {
    self.getter = getter
    super.init(subject, memory: nil, holds: holds)
  }

  override func before(
    _ action: Slot, in arena: Unretained<Arena>, noting failures: inout [Failure]
  ) throws {
    try subject.tracker.enter(.ruleInput(subject.index))
    let old = arena.use { getter.value(from: subject.state, in: $0) }
    guard !old.layout.mayHoldReference || (try? old.sharesStorage()) == false else {
      throw RefoldError(.transitionHoldsReference(name: name, type: old.layout.name.string))
    }
    memory = old.slot
  }
}

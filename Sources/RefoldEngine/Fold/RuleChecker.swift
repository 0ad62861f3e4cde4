/// Checks some of a feature's invariants around each action.
final class RuleChecker {
  private let checks: [Check]
  /// Those of `checks` that have work at each point, unretained: this is the innermost loop.
  private let beforeAction: [Unretained<Check>]
  private let afterAction: [Unretained<Check>]

  init(invariants: [Invariant], of live: LiveState, selected: [Int]) {
    let checks = selected.map { Check.make(for: invariants[$0], at: $0, of: live) }
    func unretained(except kinds: Invariant.Kind...) -> [Unretained<Check>] {
      checks.filter { !kinds.contains(invariants[$0.index].kind) }.map(Unretained.init)
    }
    self.checks = checks
    self.beforeAction = unretained(except: .always, .monitor)
    self.afterAction = unretained(except: .whenSending)
  }

  /// How often each selected invariant has had something to check.
  var applications: [Int] { checks.map(\.applicationCount) }

  func checkInitialState(for step: Step) {
    for case let check as AlwaysCheck in checks { check.checkState(for: step) }
  }

  func checkBefore(_ action: Slot, for step: Step) throws {
    for check in beforeAction { try check.use { try $0.before(action, for: step) } }
  }

  func checkAfter(_ action: Slot, for step: Step) {
    for check in afterAction { check.use { $0.after(action, for: step) } }
  }
}

private class Check {
  struct Subject {
    let name: Name
    let index: Int
    let state: Slot
  }

  let subject: Subject
  @exclusivity(unchecked) private(set) final var applicationCount: Int = 0

  init(_ subject: Subject) {
    self.subject = subject
  }

  static func make(for invariant: Invariant, at index: Int, of live: LiveState) -> Check {
    let subject = Subject(name: invariant.name, index: index, state: live.state.slot)
    switch invariant.rule {
    case .always(let holds): return AlwaysCheck(subject, holds: holds)
    case .whenSending(let condition): return SendingCheck(subject, condition: condition)
    case .transition(let reading, let holds):
      return TransitionCheck(subject, reading: reading, holds: holds)
    case .monitor(_, let holds):
      return MonitorCheck(subject, memory: live.memories[index]?.slot, holds: holds)
    }
  }

  final var index: Int { subject.index }

  func before(_ action: Slot, for step: Step) throws {}
  func after(_ action: Slot, for step: Step) {}

  @inline(__always)
  final func note(_ holds: Bool, in step: Step, reason: @autoclosure () -> String? = nil) {
    applicationCount &+= 1
    if !holds {
      step.facts.violations.append(
        Violation(name: subject.name, reason: reason(), invariant: index))
    }
  }
}

private final class AlwaysCheck: Check {
  private let holds: Invariant.Test

  init(_ subject: Subject, holds: @escaping Invariant.Test) {
    self.holds = holds
    super.init(subject)
  }

  override func after(_ action: Slot, for step: Step) { checkState(for: step) }

  func checkState(for step: Step) { note(holds(subject.state), in: step) }
}

private final class SendingCheck: Check {
  private let condition: Invariant.Condition

  init(_ subject: Subject, condition: Invariant.Condition) {
    self.condition = condition
    super.init(subject)
  }

  override func before(_ action: Slot, for step: Step) {
    guard condition.applies(action) else { return }
    note(condition.holds(subject.state), in: step, reason: condition.reason(subject.state))
  }
}

private class MonitorCheck: Check {
  private let holds: Invariant.RememberingTest
  @exclusivity(unchecked) final var memory: Slot?

  init(_ subject: Subject, memory: Slot?, holds: @escaping Invariant.RememberingTest) {
    self.memory = memory
    self.holds = holds
    super.init(subject)
  }

  override func after(_ action: Slot, for step: Step) {
    if let memory { note(holds(memory, action, subject.state), in: step) }
  }
}

/// A monitor whose memory is what it read just before the action.
private final class TransitionCheck: MonitorCheck {
  private let reading: StateGetter

  init(_ subject: Subject, reading: StateGetter, holds: @escaping Invariant.RememberingTest) {
    self.reading = reading
    super.init(subject, memory: nil, holds: holds)
  }

  override func before(_ action: Slot, for step: Step) throws {
    try remember(in: step.diff.arena)
  }

  @inline(never)
  private func remember(in arena: Arena) throws {
    let old = try reading.captured(from: subject.state, in: arena)
    if old.holdsReference {
      throw RefoldError(
        .transitionHoldsReference(name: subject.name.string, type: old.layout.name.string))
    }
    memory = old.slot
  }
}

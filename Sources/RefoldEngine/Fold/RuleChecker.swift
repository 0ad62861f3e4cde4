import RefoldDiff

/// Checks some of a feature's invariants around each action.
@MainActor
final class RuleChecker {
  /// How often each of the feature's invariants has had something to check.
  @exclusivity(unchecked) private(set) var applications: [Int]
  private let invariants: [Invariant]
  private let selected: [Int]
  /// Each transition's value from before the action.
  @exclusivity(unchecked) private var oldValues: [UnsafeRawPointer?]

  init(invariants: [Invariant], selected: [Int]) {
    self.invariants = invariants
    self.selected = selected
    self.applications = invariants.map { _ in 0 }
    self.oldValues = invariants.map { _ in nil }
  }

  func checkInitialState(of machine: Machine, for step: Step) {
    for index in selected {
      guard case .always(let holds) = invariants[index].rule else { continue }
      note(holds(machine.state.address), of: index, in: step)
    }
  }

  func checkBefore(_ action: UnsafeRawPointer, on machine: Machine, for step: Step) throws {
    let state = machine.state.address
    for index in selected {
      switch invariants[index].rule {
      case .whenSending(let condition):
        guard condition.applies(action) else { continue }
        note(condition.holds(state), of: index, in: step, reason: condition.reason(state))
      case .transition(let reading, _):
        let arena = step.diff.arena
        let old = reading.value(from: state, in: arena)
        guard try !arena.captured(old).holdsReference else {
          let name = invariants[index].name.string
          throw RefoldError(.transitionHoldsReference(name: name, type: old.layout.name.string))
        }
        oldValues[index] = old.address
      case .always, .monitor:
        continue
      }
    }
  }

  func checkAfter(_ action: UnsafeRawPointer, on machine: Machine, for step: Step) {
    let state = machine.state.address
    for index in selected {
      switch invariants[index].rule {
      case .always(let holds):
        note(holds(state), of: index, in: step)
      case .transition(_, let holds):
        guard let old = oldValues[index] else { continue }
        note(holds(old, action, state), of: index, in: step)
      case .monitor(_, let holds):
        guard let memory = machine.memories[index]?.address else { continue }
        note(holds(UnsafeMutableRawPointer(mutating: memory), action, state), of: index, in: step)
      case .whenSending:
        continue
      }
    }
  }

  @inline(__always)
  private func note(
    _ holds: Bool, of index: Int, in step: Step, reason: @autoclosure () -> String? = nil
  ) {
    applications[index] &+= 1
    guard !holds else { return }
    step.violations.append(
      Violation(name: invariants[index].name, reason: reason(), invariant: index))
  }
}

/// Follows a fold, and remembers which steps brought about the state that the latest action met.
final class History {
  private struct Thread {
    let invariant: Int
    /// Why a condition is false, which may be nil; `nil` while it holds.
    var reason: String??
    /// A monitor's memory, and the arena that owns it.
    var memory: (value: Value, arena: Arena)?
    var cause: Step?
    /// The cause as it was before the latest step.
    var earlierCause: Step?
  }

  private(set) var lastWrites: [Name: Int] = [:]
  private var latestWrites: [Name] = []
  private var threads: [Int: Thread] = [:]
  private let fold: Fold
  private let expression: Expression?
  /// The step since which the expression has been false.
  private var expressionCause: Step?
  private let scratch: Arena = Arena()

  init(of fold: Fold, for goal: Goal) {
    self.fold = fold
    self.expression = goal.stateExpression
    for index in goal.invariants(of: fold.feature)
    where fold.feature.invariants[index].kind != .transition {
      threads[index] = Thread(invariant: index)
    }
  }

  /// Call this at every step, from step 0.
  func observe() throws {
    let step = fold.step
    for name in latestWrites { lastWrites[name] = step.number - 1 }
    latestWrites.removeAll(keepingCapacity: true)
    for change in step.diff.changes {
      if case .field(let name) = change.path.first, latestWrites.last != name {
        latestWrites.append(name)
      }
    }
    if step.diff.after.state.layout.fields.isEmpty, !step.diff.stateChanges.isEmpty {
      latestWrites.append(Finding.wholeState)
    }
    if try expression?.isTrue(at: step) == false {
      expressionCause = expressionCause ?? fold.keepStep()
    } else {
      expressionCause = nil
    }
    for index in threads.indices {
      threads.values[index].earlierCause = threads.values[index].cause
      if try update(&threads.values[index]), step.number > 0 {
        threads.values[index].cause = fold.keepStep()
      }
    }
  }

  func cause(of violation: Violation, at step: Step) -> Step? {
    if violation.name == Violation.crash || violation.name == Violation.divergence { return nil }
    guard let index = violation.invariant, let thread = threads[index] else {
      let cause = expressionCause ?? step
      return cause.number > 0 ? cause : nil
    }
    return fold.feature.invariants[index].kind == .always ? thread.cause : thread.earlierCause
  }

  /// Returns whether the latest step is now the one to blame.
  private func update(_ thread: inout Thread) throws -> Bool {
    let state = fold.live.state.slot
    let earlier = thread.reason
    switch fold.feature.invariants[thread.invariant].rule {
    case .always(let holds):
      thread.reason = holds(state) ? .none : .some(nil)
    case .whenSending(let condition):
      thread.reason = condition.holds(state) ? .none : .some(condition.reason(state))
    case .monitor, .transition:
      guard let live = fold.live.memories[thread.invariant] else { return false }
      scratch.reset()
      if let memory = thread.memory?.value,
        Comparison.areSame(memory, try scratch.captured(live), in: scratch)
      {
        return false
      }
      let arena = Arena()
      thread.memory = (try arena.captured(live), arena)
      return true
    }
    return thread.reason != .none && thread.reason != earlier
  }
}

/// A value computed from a state: a property, or what a transition or a monitor remembers.
final class StateGetter {
  let layout: Layout
  /// Computes the value and drops it, which shows whether that traps.
  let evaluate: (_ state: Slot) -> Void
  private let write: (_ state: Slot, _ result: Slot) -> Void

  init<State, Result>(_ read: @escaping (State) -> Result) {
    layout = .of(Result.self)
    evaluate = { _ = $0.lend(to: read) }
    write = { state, result in result.initialize(to: state.lend(to: read)) }
  }

  /// The value itself, which `arena` keeps alive with any objects in it.
  func value(from state: Slot, in arena: Arena) -> Value {
    arena.make(layout) { write(state, $0) }
  }

  /// A copy that no later mutation can change.
  func captured(from state: Slot, in arena: Arena, numbering: Numbering) throws -> Value {
    guard layout.mayHoldReference else { return value(from: state, in: arena).shown }
    return try withExtendedLifetime(Arena()) {
      try arena.capture(value(from: state, in: $0), numbering: numbering)
    }
  }
}

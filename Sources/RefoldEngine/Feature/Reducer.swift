/// Any of the accepted shapes of reducer, as one that works on memory.
struct Reducer<State, Action>: Sendable {
  let usesContext: Bool
  /// What is returned and dropped.
  let effectType: Any.Type
  let reduce: AnyFeature.Reduce

  static func mutating<Effect>(_ reduce: @escaping @MainActor (inout State, Action) -> Effect)
    -> Reducer
  {
    Reducer(usesContext: false, effectType: Effect.self) { state, action, _ in
      _ = call(reduce, mutating: &state[], &action[])
    }
  }

  static func returning(_ reduce: @escaping @MainActor (State, Action) -> State) -> Reducer {
    mutating { $0 = reduce($0, $1) }
  }

  static func returningWithEffect<Effect>(
    _ reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) -> Reducer {
    mutating { $0 = reduce($0, $1).0 }
  }

  static func mutating<Effect>(
    _ reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) -> Reducer {
    Reducer(usesContext: true, effectType: Effect.self) { state, action, context in
      guard var context else { preconditionFailure("the fold makes a context when one is used") }
      _ = call(reduce, mutating: &state[], &action[], &context)
    }
  }

  static func returning(_ reduce: @escaping @MainActor (State, Action, ActionContext) -> State)
    -> Reducer
  {
    mutating { $0 = reduce($0, $1, $2) }
  }

  static func returningWithEffect<Effect>(
    _ reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) -> Reducer {
    mutating { $0 = reduce($0, $1, $2).0 }
  }
}

/// Any of the accepted shapes of reducer, as one that works on slots.
struct Reducer<State, Action> {
  let usesContext: Bool
  /// What is returned and dropped.
  let effectType: Any.Type
  let reduce: AnyFeature.Reduce

  static func mutating<Effect>(_ isolated: @escaping @MainActor (inout State, Action) -> Effect)
    -> Reducer
  {
    let reduce: (inout State, Action) -> Effect = withoutIsolation(isolated)
    return Reducer(usesContext: false, effectType: Effect.self) { state, action, _ in
      _ = state.modify(with: action, reduce)
    }
  }

  static func mutating<Effect>(
    _ isolated: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) -> Reducer {
    let reduce: (inout State, Action, ActionContext) -> Effect = withoutIsolation(isolated)
    return Reducer(usesContext: true, effectType: Effect.self) { state, action, context in
      guard let context else { preconditionFailure("a pass makes a context when one is used") }
      _ = state.modify(with: action) { reduce(&$0, $1, context) }
    }
  }

  static func returning(_ reduce: @escaping @MainActor (State, Action) -> State) -> Reducer {
    mutating { $0 = reduce($0, $1) }
  }

  static func returning(_ reduce: @escaping @MainActor (State, Action, ActionContext) -> State)
    -> Reducer
  {
    mutating { $0 = reduce($0, $1, $2) }
  }

  static func returningWithEffect<Effect>(
    _ reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) -> Reducer {
    mutating { $0 = reduce($0, $1).0 }
  }

  static func returningWithEffect<Effect>(
    _ reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) -> Reducer {
    mutating { $0 = reduce($0, $1, $2).0 }
  }
}

/// Any of the accepted shapes of reducer, as one that works on memory.
struct Reducer<State, Action>: Sendable {
  let usesContext: Bool
  let reduce: AnyFeature.Reduce

  static func mutating<Effect>(_ reduce: @escaping @MainActor (inout State, Action) -> Effect)
    -> Reducer
  {
    let isState = returnsState(Effect.self)
    return Reducer(usesContext: false) { state, action, _ in
      let result = call(reduce, mutating: &state[], &action[])
      if isState { adopt(result, as: state) }
    }
  }

  /// A closure without parameter types that returns the new state also fits the `inout` shape,
  /// where its result would be dropped as an effect.
  private static func returnsState(_ result: Any.Type) -> Bool {
    let layout = Layout.of(result)
    return result == State.self
      || (layout.isTuple && layout.fields.count == 2 && layout.fields[0].layout.type == State.self)
  }

  private static func adopt<Result>(_ result: Result, as state: UnsafeRawPointer) {
    withUnsafePointer(to: result) { state[] = UnsafeRawPointer($0)[] as State }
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
    let isState = returnsState(Effect.self)
    return Reducer(usesContext: true) { state, action, context in
      guard var context else { preconditionFailure("the fold makes a context when one is used") }
      let result = call(reduce, mutating: &state[], &action[], &context)
      if isState { adopt(result, as: state) }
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

/// What a feature says of the actions that can happen, with its types erased.
struct Declarations {
  struct Effect {
    let isLatestOnly: Bool
    let answers: (_ action: Slot, _ state: Slot, _ visit: (Slot) -> Void) -> Void
  }

  var allowing: [(_ state: Slot, _ action: Slot) -> Bool] = []
  var sending: [(_ state: Slot, _ visit: (Slot) -> Void) -> Void] = []
  var effects: [Effect] = []
}

extension Feature {
  /// Says whether the UI can send an action now. `explore` and `shrink` make no sequence that breaks this.
  public func allowing(_ isAllowed: @escaping @MainActor (State, Action) -> Bool) -> Feature {
    let isAllowed: (State, Action) -> Bool = withoutIsolation(isAllowed)
    return declaring {
      $0.allowing.append { state, action in
        state.lend { state in action.lend { isAllowed(state, $0) } }
      }
    }
  }

  /// Lists what the UI can send now. `explore` then sends these in place of its guesses.
  public func sending(_ actions: @escaping @MainActor (State) -> [Action]) -> Feature {
    let actions: (State) -> [Action] = withoutIsolation(actions)
    return declaring {
      $0.sending.append { state, visit in state.lend(to: actions).lendEach(to: visit) }
    }
  }

  /// Lists what an action's effect may answer. In `explore`, one answer arrives after any delay, or none does.
  ///
  /// - Parameters:
  ///   - latestOnly: Whether a new effect of this declaration cancels the one that is pending.
  ///   - answers: Gets the action and the state after it. It returns none if there is no effect.
  public func answering(
    latestOnly: Bool = false, _ answers: @escaping @MainActor (Action, State) -> [Action]
  ) -> Feature {
    let answers: (Action, State) -> [Action] = withoutIsolation(answers)
    let effect = Declarations.Effect(isLatestOnly: latestOnly) { action, state, visit in
      action.lend { action in state.lend { answers(action, $0) } }.lendEach(to: visit)
    }
    return declaring { $0.effects.append(effect) }
  }
}

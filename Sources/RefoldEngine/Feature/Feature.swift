/// A reducer, its initial state, and the rules that it should keep.
///
/// ```swift
/// let cart = Feature("cart", initial: Cart(), reduce: reduceCart)
///   .property("canCheckout", \.canCheckout)
///   .invariant("totalNotNegative") { $0.total >= 0 }
/// ```
///
/// In each pass over a log, `initial` is evaluated afresh and `reduce` runs once per action, in
/// order, on the main thread, as do all its other closures. Effects are never run: their results
/// are already in the log.
public struct Feature<State, Action>: Replayable {
  public private(set) var erased: AnyFeature

  init(
    _ name: String, _ initial: @escaping StartingValue<State>, _ format: ActionFormat,
    _ reducer: Reducer<State, Action>
  ) {
    let makeState: () -> State = withoutIsolation(initial)
    erased = AnyFeature(
      name: name, stateType: State.self, actionType: Action.self, effectType: reducer.effectType,
      format: format, usesContext: reducer.usesContext,
      makeInitialState: { $0.initialize(to: makeState()) }, reduce: reducer.reduce)
    erased.format.vocabulary.featureName = name
  }

  /// Shows a computed value beside the stored ones, in diffs, expressions and fixtures.
  public func property<Property>(_ name: String, _ read: @escaping (State) -> Property)
    -> Feature
  {
    var feature = self
    feature.erased.properties.append(
      AnyFeature.Property(name: Name(name), getter: StateGetter(read)))
    return feature
  }

  /// A rule that must hold in every state, the initial one included.
  public func invariant(_ name: String, holds: @escaping (State) -> Bool) -> Feature {
    adding(name, .always { $0.lend(to: holds) })
  }

  /// A rule that must hold in the state that certain actions meet.
  ///
  /// - Parameters:
  ///   - name: What reports and `--invariant` call the rule.
  ///   - applies: Picks the actions that need the rule to hold.
  ///   - reason: Says why the rule is false. Bisect blames the action since which it has been
  ///     false for that same reason, so leave changing values out of the words.
  ///   - holds: The rule.
  public func invariant(
    _ name: String, whenSending applies: @escaping (Action) -> Bool,
    because reason: @escaping (State) -> String? = { _ in nil },
    holds: @escaping (State) -> Bool
  ) -> Feature {
    let condition = Invariant.Condition(
      applies: { $0.lend(to: applies) }, holds: { $0.lend(to: holds) },
      reason: { $0.lend(to: reason) })
    return adding(name, .whenSending(condition))
  }

  /// A rule about how one value may change: `holds` gets its old value, the action and its new one.
  ///
  /// The value must hold no class reference, or old and new would be one object.
  public func transition<Captured>(
    _ name: String, of read: @escaping (State) -> Captured,
    holds: @escaping @MainActor (_ old: Captured, Action, _ new: Captured) -> Bool
  ) -> Feature {
    let holds: (Captured, Action, Captured) -> Bool = withoutIsolation(holds)
    let test: Invariant.RememberingTest = { old, action, state in
      let new = state.lend(to: read)
      return old.modify(with: action) { holds($0, $1, new) }
    }
    return adding(name, .transition(StateGetter(read), test))
  }

  /// A rule with a memory of its own: `holds` gets it, each action, and the state after that action.
  public func monitor<Memory>(
    _ name: String, memory: @autoclosure @escaping StartingValue<Memory>,
    holds: @escaping @MainActor (inout Memory, Action, State) -> Bool
  ) -> Feature {
    let makeMemory: () -> Memory = withoutIsolation(memory)
    let holds: (inout Memory, Action, State) -> Bool = withoutIsolation(holds)
    let test: Invariant.RememberingTest = { memory, action, state in
      state.lend { state in memory.modify(with: action) { holds(&$0, $1, state) } }
    }
    return adding(name, .monitor(StateGetter { (_: State) in makeMemory() }, test))
  }

  /// Leaves volatile fields, such as `items[*].addedAt`, out of every diff and expectation.
  public func ignoring(_ paths: String...) -> Feature {
    var feature = self
    feature.erased.ignoredPaths += paths
    return feature
  }

  /// Names the id of a type that has no `id`, so that its arrays are matched by it.
  ///
  /// With `.identifying(\Item.key)`, a reordering shows as moves and `items[id: "a"]` is a path.
  public func identifying<Element, ID: Hashable>(_ id: KeyPath<Element, ID>) -> Feature {
    var feature = self
    feature.erased.idKeyPaths.append(id)
    return feature
  }

  /// Keeps logs readable that name a case, of the action or of any enum in it, by its old name.
  ///
  /// Either name may be a nested action's, as in `.renamed("setMoney", to: "settings.setCurrency")`.
  public func renamed(_ oldName: String, to newName: String) -> Feature {
    var feature = self
    var renames = erased.format.vocabulary.renames.mapValues { $0 == oldName ? newName : $0 }
    renames[oldName] = renames[newName] ?? newName
    feature.erased.format.vocabulary.renames = renames
    return feature
  }

  package var bundled: Feature {
    var feature = self
    feature.erased.isBundled = true
    return feature
  }

  func declaring(_ change: (inout Declarations) -> Void) -> Feature {
    var feature = self
    change(&feature.erased.declarations)
    return feature
  }

  private func adding(_ name: String, _ rule: Invariant.Rule) -> Feature {
    var feature = self
    feature.erased.invariants.append(Invariant(name: name, rule: rule))
    return feature
  }
}

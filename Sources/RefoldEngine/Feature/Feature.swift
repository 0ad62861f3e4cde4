import RefoldDiff

/// A reducer, its initial state, and the rules that it should keep.
///
/// ```swift
/// let cart = Feature("cart", initial: Cart(), reduce: reduceCart)
///   .property("canCheckout", \.canCheckout)
///   .invariant("totalNotNegative") { $0.total >= 0 }
/// ```
///
/// In each pass over a log, `initial` is evaluated afresh and `reduce` runs once per action, in
/// order, on the main thread. Effects are never run: their results are already in the log.
public struct Feature<State, Action>: Replayable {
  public private(set) var erased: AnyFeature

  init(
    _ name: String, initial: @escaping @MainActor () -> State, format: ActionFormat,
    reducer: Reducer<State, Action>
  ) {
    erased = AnyFeature(
      name: name, stateType: State.self, actionType: Action.self, format: format,
      usesContext: reducer.usesContext, makeInitialState: { $0.emplace(initial()) },
      reduce: reducer.reduce)
  }

  /// Shows a computed value beside the stored ones, in diffs, expressions and fixtures.
  public func property<Property>(_ name: String, _ read: @escaping @MainActor (State) -> Property)
    -> Feature
  {
    var feature = self
    feature.erased.properties.append(AnyFeature.Property(name: Name(name), reading: reading(read)))
    return feature
  }

  /// As the form with a closure. A key path into a `@MainActor` class cannot be passed as one.
  public func property<Property>(_ name: String, _ path: KeyPath<State, Property>) -> Feature {
    property(name, reader(of: path))
  }

  /// A rule that must hold in every state, the initial one included.
  public func invariant(_ name: String, holds: @escaping @MainActor (State) -> Bool) -> Feature {
    adding(name, .always { holds($0.typed()) })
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
    _ name: String, whenSending applies: @escaping @MainActor (Action) -> Bool,
    because reason: @escaping @MainActor (State) -> String? = { _ in nil },
    holds: @escaping @MainActor (State) -> Bool
  ) -> Feature {
    let condition = Invariant.Condition(
      applies: { applies($0.typed()) }, holds: { holds($0.typed()) }, reason: { reason($0.typed()) }
    )
    return adding(name, .whenSending(condition))
  }

  /// A rule about how one value may change: `holds` gets its old value, the action and its new one.
  ///
  /// The value must hold no class reference, or old and new would be one object.
  public func transition<Captured>(
    _ name: String, of read: @escaping @MainActor (State) -> Captured,
    holds: @escaping @MainActor (_ old: Captured, Action, _ new: Captured) -> Bool
  ) -> Feature {
    adding(name, .transition(reading(read)) { holds($0.typed(), $1.typed(), read($2.typed())) })
  }

  /// As the form with a closure, for a key path.
  public func transition<Captured>(
    _ name: String, of path: KeyPath<State, Captured>,
    holds: @escaping @MainActor (_ old: Captured, Action, _ new: Captured) -> Bool
  ) -> Feature {
    transition(name, of: reader(of: path), holds: holds)
  }

  /// A rule with a memory of its own: `holds` gets it, each action, and the state after that action.
  public func monitor<Memory>(
    _ name: String, memory: @autoclosure @escaping @MainActor () -> Memory,
    holds: @escaping @MainActor (inout Memory, Action, State) -> Bool
  ) -> Feature {
    adding(
      name,
      .monitor(reading { _ in memory() }) {
        holds(&$0.assumingMemoryBound(to: Memory.self).pointee, $1.typed(), $2.typed())
      })
  }

  /// Leaves volatile fields, such as `items[*].addedAt`, out of every diff and expectation.
  public func ignoring(_ paths: String...) -> Feature {
    var feature = self
    feature.erased.ignoredPaths += paths
    return feature
  }

  /// Keeps logs readable that name a case, of the action or of any enum in it, by its old name.
  public func renamed(_ oldName: String, to newName: String) -> Feature {
    var feature = self
    var renames = erased.format.vocabulary.renames.mapValues { $0 == oldName ? newName : $0 }
    renames[oldName] = renames[newName] ?? newName
    feature.erased.format.vocabulary.renames = renames
    return feature
  }

  private func adding(_ name: String, _ rule: Invariant.Rule) -> Feature {
    var feature = self
    feature.erased.invariants.append(Invariant(name: Name(name), rule: rule))
    return feature
  }

  private func reader<Result>(of path: KeyPath<State, Result>) -> @MainActor (State) -> Result {
    // It is only ever followed on the main thread.
    nonisolated(unsafe) let path = path
    return { $0[keyPath: path] }
  }

  private func reading<Result>(_ read: @escaping @MainActor (State) -> Result) -> Reading {
    Reading(layout: .of(Result.self)) { state, target in target.emplace(read(state.typed())) }
  }
}

extension UnsafeRawPointer {
  @inline(__always)
  func typed<T>() -> T { assumingMemoryBound(to: T.self).pointee }
}

extension UnsafeMutableRawPointer {
  @inline(__always)
  func emplace<T>(_ value: consuming T) { assumingMemoryBound(to: T.self).initialize(to: value) }
}

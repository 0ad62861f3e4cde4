// Whether a type is `Sendable` can only be told by overloading, so each shape of reducer is here twice.
// The shapes without `inout` are disfavoured: merely trying them on an `inout` reducer makes a
// chain of five rules too slow to type-check.

/// Actions that are decoded on other threads, ahead of the reducer.
extension Feature where Action: Decodable & Sendable {
  /// A reducer that mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (inout State, Action) -> Effect
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: true),
      reducer: .mutating(reduce))
  }

  /// A reducer that returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action) -> State
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: true),
      reducer: .returning(reduce))
  }

  /// A reducer that returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: true),
      reducer: .returningWithEffect(reduce))
  }

  /// A reducer that takes a context and mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: true),
      reducer: .mutating(reduce))
  }

  /// A reducer that takes a context and returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> State
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: true),
      reducer: .returning(reduce))
  }

  /// A reducer that takes a context and returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: true),
      reducer: .returningWithEffect(reduce))
  }
}

/// Actions that are decoded on the main thread.
extension Feature where Action: Decodable {
  /// A reducer that mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (inout State, Action) -> Effect
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: false),
      reducer: .mutating(reduce))
  }

  /// A reducer that returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action) -> State
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: false),
      reducer: .returning(reduce))
  }

  /// A reducer that returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: false),
      reducer: .returningWithEffect(reduce))
  }

  /// A reducer that takes a context and mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: false),
      reducer: .mutating(reduce))
  }

  /// A reducer that takes a context and returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> State
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: false),
      reducer: .returning(reduce))
  }

  /// A reducer that takes a context and returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .decoding(Action.self, isSendable: false),
      reducer: .returningWithEffect(reduce))
  }
}

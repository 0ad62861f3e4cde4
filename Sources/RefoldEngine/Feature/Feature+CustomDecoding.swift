/// Actions that `decode` makes from each record's JSON. It returns `nil` to skip a record.
extension Feature {
  /// A reducer that mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (inout State, Action) -> Effect
  ) {
    self.init(name, initial: initial, format: .calling(decode), reducer: .mutating(reduce))
  }

  /// A reducer that returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action) -> State
  ) {
    self.init(name, initial: initial, format: .calling(decode), reducer: .returning(reduce))
  }

  /// A reducer that returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .calling(decode), reducer: .returningWithEffect(reduce))
  }

  /// A reducer that takes a context and mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) {
    self.init(name, initial: initial, format: .calling(decode), reducer: .mutating(reduce))
  }

  /// A reducer that takes a context and returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> State
  ) {
    self.init(name, initial: initial, format: .calling(decode), reducer: .returning(reduce))
  }

  /// A reducer that takes a context and returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .calling(decode), reducer: .returningWithEffect(reduce))
  }
}

/// Actions that need a `JSONDecoder` with the app's own strategies.
extension Feature where Action: Decodable {
  /// A reducer that mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder,
    reduce: @escaping @MainActor (inout State, Action) -> Effect
  ) {
    self.init(
      name, initial: initial, format: .using(decode, for: Action.self), reducer: .mutating(reduce))
  }

  /// A reducer that returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder,
    reduce: @escaping @MainActor (State, Action) -> State
  ) {
    self.init(
      name, initial: initial, format: .using(decode, for: Action.self), reducer: .returning(reduce))
  }

  /// A reducer that returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder,
    reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .using(decode, for: Action.self),
      reducer: .returningWithEffect(reduce))
  }

  /// A reducer that takes a context and mutates its state, and may return an effect.
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder,
    reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) {
    self.init(
      name, initial: initial, format: .using(decode, for: Action.self), reducer: .mutating(reduce))
  }

  /// A reducer that takes a context and returns the new state.
  @_disfavoredOverload
  public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> State
  ) {
    self.init(
      name, initial: initial, format: .using(decode, for: Action.self), reducer: .returning(reduce))
  }

  /// A reducer that takes a context and returns the new state and an effect.
  @_disfavoredOverload
  public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) {
    self.init(
      name, initial: initial, format: .using(decode, for: Action.self),
      reducer: .returningWithEffect(reduce))
  }
}

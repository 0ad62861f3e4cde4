// Swift needs an overload for each of the six shapes of reducer, twice over: a closure and a
// `JSONDecoder` cannot share a parameter.
// The shapes without `inout` are disfavoured: merely trying them on an `inout` reducer makes a
// chain of five rules too slow to type-check.
// `@preconcurrency` spares the Swift 5 language mode a warning for each plain function.

/// Any action. A `Decodable` one is decoded, if need be by a decoder with the app's strategies, and any
/// other is rebuilt from its stored fields.
extension Feature {
  /// A reducer that mutates its state, and may return an effect.
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder? = nil,
    reduce: @escaping @MainActor (inout State, Action) -> Effect
  ) {
    self.init(name, initial, .init(for: Action.self, decoder: decode), .mutating(reduce))
  }

  /// A reducer that returns the new state.
  @_disfavoredOverload
  @preconcurrency public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder? = nil,
    reduce: @escaping @MainActor (State, Action) -> State
  ) {
    self.init(name, initial, .init(for: Action.self, decoder: decode), .returning(reduce))
  }

  /// A reducer that returns the new state and an effect.
  @_disfavoredOverload
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder? = nil,
    reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) {
    self.init(
      name, initial, .init(for: Action.self, decoder: decode), .returningWithEffect(reduce))
  }

  /// A reducer that takes a context and mutates its state, and may return an effect.
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder? = nil,
    reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) {
    self.init(name, initial, .init(for: Action.self, decoder: decode), .mutating(reduce))
  }

  /// A reducer that takes a context and returns the new state.
  @_disfavoredOverload
  @preconcurrency public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder? = nil,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> State
  ) {
    self.init(name, initial, .init(for: Action.self, decoder: decode), .returning(reduce))
  }

  /// A reducer that takes a context and returns the new state and an effect.
  @_disfavoredOverload
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: JSONDecoder? = nil,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) {
    self.init(
      name, initial, .init(for: Action.self, decoder: decode), .returningWithEffect(reduce))
  }
}

/// Actions that `decode` makes from each record's JSON. It returns `nil` to skip a record.
extension Feature {
  /// A reducer that mutates its state, and may return an effect.
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (inout State, Action) -> Effect
  ) {
    self.init(name, initial, .calling(decode), .mutating(reduce))
  }

  /// A reducer that returns the new state.
  @_disfavoredOverload
  @preconcurrency public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action) -> State
  ) {
    self.init(name, initial, .calling(decode), .returning(reduce))
  }

  /// A reducer that returns the new state and an effect.
  @_disfavoredOverload
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action) -> (State, Effect)
  ) {
    self.init(name, initial, .calling(decode), .returningWithEffect(reduce))
  }

  /// A reducer that takes a context and mutates its state, and may return an effect.
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (inout State, Action, ActionContext) -> Effect
  ) {
    self.init(name, initial, .calling(decode), .mutating(reduce))
  }

  /// A reducer that takes a context and returns the new state.
  @_disfavoredOverload
  @preconcurrency public init(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> State
  ) {
    self.init(name, initial, .calling(decode), .returning(reduce))
  }

  /// A reducer that takes a context and returns the new state and an effect.
  @_disfavoredOverload
  @preconcurrency public init<Effect>(
    _ name: String, initial: @autoclosure @escaping StartingValue<State>,
    decode: @escaping @MainActor (Data) throws -> Action?,
    reduce: @escaping @MainActor (State, Action, ActionContext) -> (State, Effect)
  ) {
    self.init(name, initial, .calling(decode), .returningWithEffect(reduce))
  }
}

extension ActionFormat {
  fileprivate static func calling<Action>(_ decode: @escaping @MainActor (Data) throws -> Action?)
    -> ActionFormat
  {
    ActionFormat(decode: withoutIsolation(decode, as: ((Data) throws -> Action?).self))
  }
}

#if compiler(>=6.3)
  /// Makes an initial state or a monitor's first memory, on the main thread.
  public typealias StartingValue<Value> = @MainActor () -> Value
#else
  /// Makes an initial state or a monitor's first memory, on the main thread.
  ///
  /// Swift 6.0 treats a `@MainActor` autoclosure as nonisolated. A plain one takes the isolation of
  /// the code around it.
  public typealias StartingValue<Value> = () -> Value
#endif

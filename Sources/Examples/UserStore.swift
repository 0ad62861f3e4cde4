import RefoldRecorder

/// The store of the `user` example. Each action passes through the middleware, then reduces.
actor UserStore {
  /// Sees each action before it is reduced, and may return work that yields the next one.
  typealias Middleware = @Sendable (any UserAction) -> (@Sendable () async -> any UserAction)?

  private(set) var state: UserState = UserState()
  private let middleware: [Middleware]

  init(middleware: [Middleware]) {
    self.middleware = middleware
  }

  func dispatch(_ action: any UserAction) async {
    let followUps = middleware.compactMap { $0(action) }
    action.reduce(&state)
    for followUp in followUps { await dispatch(followUp()) }
  }

  static func recording(to recorder: Recorder<UserState, any UserAction>) -> Middleware {
    { action in
      recorder.record(action)
      return nil
    }
  }

  static func fetching(with fetch: @escaping @Sendable (Int) async -> Result<User, ServerError>)
    -> Middleware
  {
    { action in
      guard let request = action as? GetUserData else { return nil }
      return {
        switch await fetch(request.id) {
        case .success(let user): ReceiveUser(user: user)
        case .failure(let error): Failed(error: error)
        }
      }
    }
  }
}

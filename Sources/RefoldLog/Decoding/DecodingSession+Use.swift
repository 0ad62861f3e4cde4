import RefoldPlatform

/// Catches a `Decoder` that is used after the `init(from:)` that got it.
extension DecodingSession {
  fileprivate static let key: pthread_key_t = makeThreadKey()

  /// Its decoders may be used only inside this, and only by the calling thread.
  func whileDecoding<Output>(_ body: () throws -> Output) rethrows -> Output {
    let outer = pthread_getspecific(Self.key)
    pthread_setspecific(Self.key, Unmanaged.passUnretained(self).toOpaque())
    defer { pthread_setspecific(Self.key, outer) }
    return try body()
  }

}

extension ValueDecoder {
  /// Call this wherever the app's code comes in.
  func confirmInUse() {
    // The session may have been freed, so it is not touched until it is known to be at work.
    guard pthread_getspecific(DecodingSession.key) == session.address,
      withSession({ $0.recordSerial == recordSerial && Int(index) < $0.root.span })
    else {
      fatalError("a Decoder or a container was used after the init(from:) that got it had returned")
    }
  }

  /// The app's own decoding may then run on another thread, but only where it would have overflowed this one.
  func onFreshStack<Output>(_ body: () throws -> Output) throws -> Output {
    try Stack.onFresh { try session.object.whileDecoding(body) }
  }
}

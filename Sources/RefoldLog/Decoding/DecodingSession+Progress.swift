#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Which sessions are at work. That places a trap or a hang in the app's `init(from:)`, and catches a
/// `Decoder` that is used after it.
extension DecodingSession {
  private static let key: pthread_key_t = makeThreadKey()
  private static let underWay: Locked<[DecodingSession]> = Locked([])

  /// `nil` if the calling thread is decoding no record. A signal handler may ask.
  package static var lineOnThisThread: Int? {
    pthread_getspecific(key).flatMap {
      Unmanaged<DecodingSession>.fromOpaque($0).takeUnretainedValue().line
    }
  }

  /// The first line that any thread is decoding.
  package static var earliestLine: Int? { underWay.locked { $0.compactMap(\.line).min() } }

  /// Its decoders may be used only inside this, and only by the calling thread.
  func whileDecoding<Output>(_ body: () throws -> Output) rethrows -> Output {
    let outer = pthread_getspecific(Self.key)
    Self.underWay.locked { $0.append(self) }
    pthread_setspecific(Self.key, Unmanaged.passUnretained(self).toOpaque())
    defer {
      pthread_setspecific(Self.key, outer)
      Self.underWay.locked { sessions in
        _ = sessions.lastIndex { $0 === self }.map { sessions.remove(at: $0) }
      }
    }
    return try body()
  }

  /// It does not touch the session, which may have been freed.
  fileprivate static func isAtWork(_ session: Unretained<DecodingSession>) -> Bool {
    pthread_getspecific(key) == session.address
  }
}

extension ValueDecoder {
  /// Call this wherever the app's code comes in.
  @inline(__always)
  func confirmInUse() {
    guard DecodingSession.isAtWork(session), Int(index) < withSession({ $0.root.span }) else {
      fatalError("a Decoder or a container was used after the init(from:) that got it had returned")
    }
  }

  /// The app's own decoding may then run on another thread, but only where it would have overflowed this one.
  func onFreshStack<Output>(_ body: () throws -> Output) throws -> Output {
    try Stack.onFresh { try session.object.whileDecoding(body) }
  }
}

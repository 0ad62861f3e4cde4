import RefoldPlatform

/// Lets a recursive walk go to any depth, on a thread of any size.
///
/// Each such walk begins a level with this line:
///
/// ```swift
/// if Stack.isLow { return Stack.onFresh { write(value) } }
/// ```
///
/// A fresh stack is another thread's, which runs while the caller waits. The app's code may belong to
/// the thread that began the walk, so a walk makes every call of it inside `callingApp`.
package enum Stack {
  /// Room for one level of a walk in a debug build, and for whatever of the runtime's that calls.
  private static var reserve: UInt { 128 << 10 }

  /// Each thread's value is the lowest address of its stack.
  private static let limitKey: pthread_key_t = makeThreadKey()
  /// The value of a fresh stack's thread is its walk's `Relay`.
  private static let relayKey: pthread_key_t = makeThreadKey()

  /// Is told as each `callingApp` begins and ends. Set it before any walk starts.
  nonisolated(unsafe) package static var appCallObserver: ((_ isBeginning: Bool) -> Void)?

  /// Whether the calling thread's stack is nearly used up.
  package static var isLow: Bool {
    var marker: UInt8 = 0
    let here = withUnsafeMutablePointer(to: &marker) { UInt(bitPattern: $0) }
    return here &- UInt(bitPattern: pthread_getspecific(limitKey) ?? noteLimit()) < reserve
  }

  /// Whether the calling thread only goes on with a walk that another began.
  package static var isFresh: Bool { Relay.current != nil }

  /// Runs `body` on a new stack, and waits for it.
  package static func onFresh<Output, Thrown: Error>(_ body: () throws(Thrown) -> Output)
    throws(Thrown) -> Output
  {
    try outcome(of: body) { work in
      let (inherited, relay) = (Relay.current, Relay.current ?? Relay())
      let startedCount = SystemThread.runAndWait {
        pthread_setspecific(relayKey, Unmanaged.passUnretained(relay).toOpaque())
        work()
        if inherited == nil { relay.close() }
      } meanwhile: {
        if inherited == nil { relay.serve() }
      }
      precondition(startedCount == 1, "no thread could be started for a deeply nested value")
    }
  }

  /// Runs some of the app's code on the thread that began the walk, and waits for it.
  package static func callingApp<Output, Thrown: Error>(_ body: () throws(Thrown) -> Output)
    throws(Thrown) -> Output
  {
    if let relay = Relay.current {
      return try outcome(of: { () throws(Thrown) in try callingApp(body) }, runBy: relay.run)
    }
    appCallObserver?(true)
    defer { appCallObserver?(false) }
    return try body()
  }

  private static func outcome<Output, Thrown: Error>(
    of body: () throws(Thrown) -> Output, runBy run: (@escaping () -> Void) -> Void
  ) throws(Thrown) -> Output {
    var outcome: Result<Output, Thrown>?
    func work() {
      do throws(Thrown) {
        outcome = .success(try body())
      } catch {
        outcome = .failure(error)
      }
    }
    withoutActuallyEscaping(work) { run($0) }
    guard let outcome else { preconditionFailure("the work is done before it is waited for") }
    return try outcome.get()
  }

  private static func noteLimit() -> UnsafeMutableRawPointer? {
    #if canImport(Darwin)
      let limit: UnsafeMutableRawPointer? =
        pthread_get_stackaddr_np(pthread_self()) - pthread_get_stacksize_np(pthread_self())
    #else
      var (attributes, size) = (pthread_attr_t(), 0)
      var limit: UnsafeMutableRawPointer?
      if getAttributes(of: pthread_self(), &attributes) == 0 {
        pthread_attr_getstack(&attributes, &limit, &size)
        pthread_attr_destroy(&attributes)
      }
    #endif
    pthread_setspecific(limitKey, limit)
    return limit
  }

  /// Carries calls from a walk's fresh stacks back to the thread that began it.
  private final class Relay {
    private let monitor: Monitor = Monitor()
    private var call: (() -> Void)?
    private var isClosed: Bool = false

    static var current: Relay? {
      pthread_getspecific(relayKey).map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    func run(_ body: @escaping () -> Void) {
      monitor.locked {
        call = body
        monitor.wakeAll()
        while call != nil { monitor.wait() }
      }
    }

    func serve() {
      monitor.locked {
        while !isClosed {
          guard call != nil else {
            monitor.wait()
            continue
          }
          call?()
          call = nil
          monitor.wakeAll()
        }
      }
    }

    func close() {
      monitor.locked {
        isClosed = true
        monitor.wakeAll()
      }
    }
  }
}

/// A key under which each thread has a value of its own. A signal handler may read it.
package func makeThreadKey() -> pthread_key_t {
  var key = pthread_key_t()
  pthread_key_create(&key, nil)
  return key
}

#if !canImport(Darwin)
  // Swift's Glibc module leaves out GNU's extensions.
  @_silgen_name("pthread_getattr_np")
  private func getAttributes(
    of thread: pthread_t, _ attributes: UnsafeMutablePointer<pthread_attr_t>
  )
    -> Int32
#endif

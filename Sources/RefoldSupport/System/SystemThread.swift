import RefoldPlatform

#if !canImport(Darwin)
  import Dispatch
#endif

/// A thread with a stack as large as the main thread's. Dispatch's threads have too little on Apple
/// platforms for deeply nested values.
package struct SystemThread {
  private final class Work {
    let body: () -> Void

    init(_ body: @escaping () -> Void) {
      self.body = body
    }
  }

  package static let usualStackSize: Int = 8 << 20

  private static let markKey: pthread_key_t = makeThreadKey()

  /// Whether the calling thread is one of these. A signal handler may ask.
  package static var isCurrent: Bool { pthread_getspecific(markKey) != nil }

  /// Whether the caller is on the main thread, where an app's views are.
  package static var isMain: Bool {
    #if canImport(Darwin)
      pthread_main_np() != 0
    #else
      // Here any thread may serve the main queue.
      DispatchQueue.getSpecific(key: MainQueueMark.shared.key) != nil
    #endif
  }

  #if !canImport(Darwin)
    /// Swift 6.0 does not know that a key is `Sendable`.
    private struct MainQueueMark: @unchecked Sendable {
      static let shared: MainQueueMark = MainQueueMark()
      let key: DispatchSpecificKey<Void> = DispatchSpecificKey()

      private init() {
        DispatchQueue.main.setSpecific(key: key, value: ())
      }
    }
  #endif

  private let handle: pthread_t

  /// Starts a thread, which must then be joined or detached; `nil` if the system has none to give.
  package init?(stackSize: Int = usualStackSize, running body: @escaping () -> Void) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, stackSize)
    #if canImport(Darwin)
      var started: pthread_t?
    #else
      var started = pthread_t()
    #endif
    let work = Unmanaged.passRetained(Work(body))
    let status = pthread_create(
      &started, &attributes,
      { pointer in
        // Linux declares it optional, and Darwin does not.
        let argument: UnsafeMutableRawPointer? = pointer
        pthread_setspecific(SystemThread.markKey, argument)
        argument.map { Unmanaged<Work>.fromOpaque($0).takeRetainedValue() }?.body()
        return nil
      }, work.toOpaque())
    guard status == 0, let handle = started as pthread_t? else {
      work.release()
      return nil
    }
    self.handle = handle
  }

  /// Runs `body` on so many new threads at once, and waits for all. Returns how many could start.
  ///
  /// - Parameter meanwhile: Runs on the calling thread, once any have started.
  @discardableResult
  package static func runAndWait(
    count: Int = 1, stackSize: Int = usualStackSize, _ body: () -> Void, meanwhile: () -> Void = {}
  ) -> Int {
    withoutActuallyEscaping(body) { body in
      let threads = (0..<count).compactMap { _ in SystemThread(stackSize: stackSize, running: body)
      }
      if !threads.isEmpty { meanwhile() }
      for thread in threads { pthread_join(thread.handle, nil) }
      return threads.count
    }
  }

  /// Starts a thread for each core but the caller's.
  package static func startHelpers(atMost limit: Int, running body: @escaping () -> Void) {
    for _ in 0..<min(limit, ProcessInfo.processInfo.activeProcessorCount - 1) {
      SystemThread(running: body)?.detach()
    }
  }

  /// Lets the thread run on by itself.
  package func detach() {
    pthread_detach(handle)
  }
}

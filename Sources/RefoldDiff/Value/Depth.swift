/// How deep a recursive walk is. Values can nest deeper than any one stack allows, so every so
/// often a walk goes on in a thread with a fresh stack, and waits for it.
package struct Depth {
  private var level: Int

  package static var root: Depth { Depth(level: 0) }

  var next: Depth { Depth(level: level &+ 1) }

  /// First true early, since the caller's own stack may be small.
  var needsFreshStack: Bool { level & 1023 == 63 }

  @inline(never)
  func onFreshStack<Result>(_ body: (Depth) -> Result) -> Result {
    var result: Result?
    func run() { result = body(next) }
    withoutActuallyEscaping(run) { work in
      var work = work
      withUnsafeMutablePointer(to: &work) { runToCompletion($0) }
    }
    guard let result else { preconditionFailure("no thread could be started for a deep value") }
    return result
  }

  private func runToCompletion(_ work: UnsafeMutablePointer<() -> Void>) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, 8 << 20)
    let thread = UnsafeMutablePointer<pthread_t>.allocate(capacity: 1)
    defer { thread.deallocate() }
    let status = pthread_create(
      slot(thread), &attributes,
      { pointer in
        // Linux declares it optional, and Darwin does not.
        let argument: UnsafeMutableRawPointer? = pointer
        argument?.assumingMemoryBound(to: (() -> Void).self).pointee()
        return nil
      }, work)
    if status == 0 { pthread_join(thread.pointee, nil) }
  }

  /// Darwin declares the thread that `pthread_create` fills in as optional; Linux does not.
  private func slot<Thread>(_ thread: UnsafeMutablePointer<pthread_t>)
    -> UnsafeMutablePointer<Thread>
  {
    UnsafeMutableRawPointer(thread).assumingMemoryBound(to: Thread.self)
  }
}

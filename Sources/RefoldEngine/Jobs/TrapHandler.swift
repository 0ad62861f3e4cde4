import RefoldPlatform

/// Notes in a breadcrumb how and where the process is dying, of a trap or a call of `exit`.
package enum TrapHandler {
  private struct Installation {
    let breadcrumb: Breadcrumb
    let passThread: pthread_t
    let react: () -> Void
    let replaced: [(signal: Int32, action: sigaction)]
    let replacedStack: stack_t

  }

  private static let signals: [Int32] = [SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGABRT, SIGFPE]
  nonisolated(unsafe) private static var installation: Installation?

  /// A stack overflow leaves a handler no room. Making this prepares whatever would allocate during a trap.
  nonisolated(unsafe) private static var overflowStack: stack_t = {
    _ = (Stack.isFresh, SystemThread.isCurrent)
    atexit { TrapHandler.handle(0, at: nil) }
    CallStack.prepare()
    var stack = stack_t()
    stack.ss_size = 1 << 19
    stack.ss_sp = .allocate(byteCount: stack.ss_size, alignment: 16)
    return stack
  }()

  /// Call this on the thread that makes passes.
  ///
  /// - Parameter react: Runs as the process dies. If it returns, so does the trap, to whichever
  ///   handler there was before.
  package static func install(noting breadcrumb: Breadcrumb, then react: @escaping () -> Void) {
    var replacedStack = stack_t()
    sigaltstack(&overflowStack, &replacedStack)
    let replaced = signals.map { signal in
      var (action, old) = (sigaction(), sigaction())
      // Apple's `backtrace` may not cross from another stack, so only an overflow gets one.
      action.sa_flags = SA_SIGINFO | (signal == SIGSEGV || signal == SIGBUS ? SA_ONSTACK : 0)
      #if canImport(Darwin)
        action.__sigaction_u.__sa_sigaction = { signal, info, _ in
          TrapHandler.handle(signal, at: info?.pointee.si_addr)
        }
      #else
        action.__sigaction_handler.sa_sigaction = { signal, info, _ in
          TrapHandler.handle(signal, at: info?.pointee._sifields._sigfault.si_addr)
        }
      #endif
      sigaction(signal, &action, &old)
      return (signal: signal, action: old)
    }
    installation = Installation(
      breadcrumb: breadcrumb, passThread: pthread_self(), react: react, replaced: replaced,
      replacedStack: replacedStack)
  }

  package static func uninstall() {
    restoreHandlers()
    if var stack = installation.take()?.replacedStack { sigaltstack(&stack, nil) }
  }

  private static func restoreHandlers() {
    for var old in installation?.replaced ?? [] { sigaction(old.signal, &old.action, nil) }
  }

  /// The trap may have struck inside `malloc`, so nothing is allocated before the note is made.
  private static func handle(_ signal: Int32, at address: UnsafeMutableRawPointer?) {
    guard let installation else { return }
    // By hand, since on Apple platforms `SA_RESETHAND` leaves SIGILL and SIGTRAP alone.
    restoreHandlers()
    // Ends the process if what follows meets a lock that the trapping code holds.
    let earlierAlarm = alarm(5)
    var ending = Breadcrumb.Ending()
    ending.signal = signal
    let isPass = pthread_equal(pthread_self(), installation.passThread) != 0 || Stack.isFresh
    ending.thread = isPass ? .pass : SystemThread.isCurrent ? .refold : .app
    installation.breadcrumb.contents.ending = ending
    let instruction = signal == SIGILL || signal == SIGTRAP ? address : nil
    ending.site = CallStack.site(
      instruction: instruction, mayBeOverflow: signal == SIGSEGV || signal == SIGBUS)
    ending.isInRuntime = signal == SIGABRT || CallStack.isInSwiftRuntime(instruction)
    installation.breadcrumb.contents.ending = ending
    installation.react()
    alarm(earlierAlarm)
  }
}

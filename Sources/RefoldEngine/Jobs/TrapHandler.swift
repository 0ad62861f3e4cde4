import RefoldPlatform

/// Notes in a breadcrumb how and where the process is dying, of a trap or a call of `exit`.
package enum TrapHandler {
  private struct Installation {
    let breadcrumb: Breadcrumb
    let passThread: pthread_t
    let react: () -> Void
    let replaced: [(signal: Int32, action: sigaction)]
  }

  private static let signals: [Int32] = [SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGABRT, SIGFPE]
  nonisolated(unsafe) private static var installation: Installation?

  /// Does ahead of time whatever would allocate during a trap. `atexit` cannot be taken back.
  private static let preparation: Void = {
    // A stack overflow leaves a handler no room.
    var stack = stack_t()
    stack.ss_size = 1 << 19
    stack.ss_sp = .allocate(byteCount: stack.ss_size, alignment: 16)
    sigaltstack(&stack, nil)
    _ = (Stack.isFresh, SystemThread.isCurrent)
    atexit { TrapHandler.handle(0, at: nil) }
    CallStack.prepare()
  }()

  /// Call this on the thread that makes passes.
  ///
  /// - Parameter react: Runs as the process dies. If it returns, so does the trap, to whichever
  ///   handler there was before.
  package static func install(noting breadcrumb: Breadcrumb, then react: @escaping () -> Void) {
    preparation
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
      breadcrumb: breadcrumb, passThread: pthread_self(), react: react, replaced: replaced)
  }

  package static func uninstall() {
    restoreHandlers()
    installation = nil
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

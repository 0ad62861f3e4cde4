#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A signal with which a program dies of its own fault.
struct Trap {
  let signal: Int32
  /// The place of the trapping instruction within its page, which is the same in every run.
  let site: Int

  var words: StaticString {
    switch signal {
    case SIGSEGV, SIGBUS: "a stack overflow or a bad memory access"
    case SIGABRT: "an abort"
    default: "a Swift trap (a nil unwrapped, an index out of range, an overflow or fatalError)"
    }
  }
}

/// Catches traps on a stack of its own, so that a stack overflow is caught too.
///
/// The trap may have struck inside `malloc`. A reaction says what matters without allocating, and
/// an alarm ends the process if the rest hangs.
@MainActor
enum TrapHandler {
  nonisolated(unsafe) private static var reaction: ((Trap) -> Void)?
  nonisolated(unsafe) private static var mainThread: pthread_t?

  /// - Parameter react: Gets the step being taken, if the trap was in one. It must end the process.
  static func install(_ react: @escaping @MainActor (Trap, Step?) -> Void) {
    let isolated: @MainActor (Trap) -> Void = {
      react($0, Fold.running?.step)
    }
    // The handler checks the thread itself; asking the runtime to is not safe there.
    defer { reaction = unsafeBitCast(isolated, to: ((Trap) -> Void).self) }
    guard reaction == nil else { return }
    mainThread = pthread_self()
    var stack = stack_t()
    stack.ss_size = 1 << 20
    stack.ss_sp = .allocate(byteCount: stack.ss_size, alignment: 16)
    sigaltstack(&stack, nil)
    var action = sigaction()
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | Int32(truncatingIfNeeded: SA_RESETHAND)
    #if canImport(Darwin)
      action.__sigaction_u.__sa_sigaction = { signal, info, _ in
        TrapHandler.handle(signal, at: info?.pointee.si_addr)
      }
    #else
      action.__sigaction_handler.sa_sigaction = { signal, info, _ in
        TrapHandler.handle(signal, at: info?.pointee._sifields._sigfault.si_addr)
      }
    #endif
    for signal in [SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGABRT, SIGFPE] {
      sigaction(signal, &action, nil)
    }
  }

  nonisolated private static func handle(_ signal: Int32, at address: UnsafeMutableRawPointer?) {
    guard let reaction, let mainThread, pthread_equal(pthread_self(), mainThread) != 0 else {
      let message: StaticString =
        "error: an action's init(from:) crashed while the log was being decoded\n"
      write(STDERR_FILENO, message.utf8Start, message.utf8CodeUnitCount)
      _exit(ExitStatus.trouble.rawValue)
    }
    let isInstruction = signal == SIGILL || signal == SIGTRAP
    let trap = Trap(signal: signal, site: isInstruction ? Int(bitPattern: address) & 0xFFF : 0)
    alarm(5)
    reaction(trap)
  }
}

import RefoldPlatform

/// Turns Ctrl-C into an `Interruption` of the job that is running.
enum Interrupts {
  nonisolated(unsafe) private static var flag: sig_atomic_t = 0

  static var isPending: Bool { @inline(never) get { flag != 0 } }

  static func watch() {
    signal(SIGINT) { _ in Interrupts.flag = 1 }
    // The line editor notices it only by a read that fails.
    var action = sigaction()
    sigaction(SIGINT, nil, &action)
    action.sa_flags &= ~SA_RESTART
    sigaction(SIGINT, &action, nil)
  }

  static func forget() {
    flag = 0
  }
}

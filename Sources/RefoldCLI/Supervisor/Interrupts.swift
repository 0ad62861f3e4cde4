import RefoldPlatform

/// Turns Ctrl-C into an `Interruption` of the job that is running.
enum Interrupts {
  nonisolated(unsafe) private static var flag: sig_atomic_t = 0

  static var isPending: Bool { @inline(never) get { flag != 0 } }

  static func watch() {
    signal(SIGINT) { _ in Interrupts.flag = 1 }
  }

  static func forget() {
    flag = 0
  }
}

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// What a command does when the reducer traps in its own process.
@MainActor
enum CrashGuard {
  /// Adds the step that crashed to the results.
  static var describe: ((Step) -> Void)?
  private static var restart: Restart.Launcher?
  /// Made ahead of time, and large enough not to grow.
  private static let message: ByteBuffer = ByteBuffer(capacity: 1 << 14)

  /// Flushes the results so far, names the step, line and action, and exits.
  static func reportCrashes(in fileName: String, to console: Console) {
    let (name, message) = (fileName.escaped(.terminal), message)
    signal(SIGALRM) { _ in _exit(ExitStatus.finding.rawValue) }
    TrapHandler.install { trap, step in
      try? console.flush()
      console.clearProgress()
      word(trap, at: step, in: name, into: message)
      try? console.environment.errors.write(message.bytes)
      guard let step else { _exit(ExitStatus.trouble.rawValue) }
      restart?.launch(after: trap, atStep: step.number)
      describe?(step)
      try? console.flush()
      _exit(ExitStatus.finding.rawValue)
    }
  }

  /// For a command that has printed nothing yet: after naming the crash, it starts afresh and stops
  /// short of that step, with the state that the action met.
  static func restartOnCrash(reading log: Log, in environment: Environment) throws {
    var files = [log.input.stored]
    if let state = log.options.initialState {
      files.append(try File.temporary())
      try files[1].write(state.compact)
    }
    restart = Restart.Launcher(passing: files, in: environment)
  }

  static func stopRestarting() {
    restart = nil
  }

  private static func word(
    _ trap: Trap, at step: Step?, in fileName: String, into message: ByteBuffer
  ) {
    message.append(verbatim: fileName)
    if let step, let action = step.action {
      message.append(":")
      message.append(integer: step.line)
      message.append(": error: the reducer crashed at step ")
      message.append(integer: step.number)
      message.append(" (")
      message.append(action.name.text)
      message.append("): ")
    } else {
      message.append(
        ": error: crashed outside the reducer, as in the initial state or an init(from:): ")
    }
    message.append(trap.words)
    message.append("\n")
    #if !DEBUG
      message.append(
        "note: a release build prints nothing for a force-unwrap or a bad index; a debug build says where\n"
      )
    #endif
  }
}

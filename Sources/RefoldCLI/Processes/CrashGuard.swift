import RefoldDiff
import RefoldEngine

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
  static func restartOnCrash(reading input: Input, in environment: Environment) {
    restart = input.stored.map { Restart.Launcher(log: $0, in: environment) }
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

/// How a command that crashed tells its next incarnation where.
struct Restart {
  private static let variable: String = "REFOLD_RESTART"

  let crash: Crash
  /// The log, which may have come from a pipe that cannot be read again.
  let log: File

  init?(_ variables: [String: String]) {
    let numbers = variables[Self.variable]?.split(separator: " ").compactMap { Int($0) } ?? []
    guard numbers.count == 3, let signal = Int32(exactly: numbers[1]),
      let descriptor = Int32(exactly: numbers[2])
    else { return nil }
    crash = Crash(step: numbers[0], reason: Trap(signal: signal, site: 0).words.description)
    log = File(adopting: descriptor, path: "the log")
  }

  /// Everything that `execve` needs, made ahead of time.
  struct Launcher {
    private let log: File
    private let environment: Environment
    private let path: CStringArray
    private let variables: CStringArray
    private let facts: ByteBuffer = ByteBuffer()

    init(log: File, in environment: Environment) {
      self.log = log
      self.environment = environment
      self.path = CStringArray([environment.executablePath])
      self.variables = CStringArray([""] + environment.variables.map { "\($0)=\($1)" })
      facts.append(verbatim: Restart.variable + "=")
    }

    /// Returns only if the program cannot be started.
    func launch(after trap: Trap, atStep step: Int) {
      guard let path = path.start[0] else { return }
      facts.append(integer: step)
      facts.append(" ")
      facts.append(integer: Int(trap.signal))
      facts.append(" ")
      facts.append(integer: Int(log.descriptor))
      facts.append(byte: 0)
      variables.start[0] = .init(
        mutating: facts.bytes.baseAddress?.assumingMemoryBound(to: CChar.self))
      _ = fcntl(log.descriptor, F_SETFD, 0)
      dup2(environment.output.descriptor, STDOUT_FILENO)
      alarm(0)
      execve(path, CommandLine.unsafeArgv, variables.start)
    }
  }
}

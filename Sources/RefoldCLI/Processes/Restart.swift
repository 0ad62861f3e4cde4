#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// How a command that crashed tells its next incarnation where.
struct Restart {
  private static let variable: String = "REFOLD_RESTART"

  let crash: Crash
  /// The log and any initial state, which may have come from pipes that cannot be read again.
  private let files: [File]

  var log: File { files[0] }
  var initialState: File { files[files.count - 1] }

  init?(_ variables: [String: String]) {
    let numbers = variables[Self.variable]?.split(separator: " ").compactMap { Int($0) } ?? []
    guard numbers.count >= 3, let signal = Int32(exactly: numbers[1]) else { return nil }
    crash = Crash(step: numbers[0], reason: Trap(signal: signal, site: 0).words.description)
    files = numbers[2...].map { File(adopting: Int32(clamping: $0), path: "the input") }
  }

  /// Everything that `execve` needs, made ahead of time.
  struct Launcher {
    private let files: [File]
    private let environment: Environment
    private let path: CStringArray
    private let variables: CStringArray
    private let facts: ByteBuffer = ByteBuffer()

    init(passing files: [File], in environment: Environment) {
      self.files = files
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
      for file in files {
        facts.append(" ")
        facts.append(integer: Int(file.descriptor))
        _ = fcntl(file.descriptor, F_SETFD, 0)
        lseek(file.descriptor, 0, SEEK_SET)
      }
      facts.append(byte: 0)
      variables.start[0] = .init(
        mutating: UnsafeRawPointer(facts.bytes.memory.baseAddress)?.assumingMemoryBound(
          to: CChar.self))

      dup2(environment.output.descriptor, STDOUT_FILENO)
      alarm(0)
      execve(path, CommandLine.unsafeArgv, variables.start)
    }
  }
}

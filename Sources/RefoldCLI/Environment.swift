import RefoldPlatform

/// What a command may use of the world, so that tests can run one in their own process.
package struct Environment {
  package var input: File
  package var output: File
  package var errors: File
  package var variables: [String: String]
  package var programName: String
  /// The program to start as a worker.
  package let executablePath: String
  /// The file that was there at the start, which a rebuild replaces.
  let executable: FileStatus?
  /// What the program was started with. A worker gets the same, in case its `main.swift` reads them.
  var arguments: [String] = []
  /// Whether the command has the process to itself, and so may handle its signals.
  package var ownsProcess: Bool = false
  /// Makes the runner, where the features are in no program that could be a worker.
  package var makeRunner: ((JobContext) -> any JobRunner)?

  package init(
    input: File, output: File, errors: File, variables: [String: String], programName: String,
    executablePath: String
  ) {
    self.input = input
    self.output = output
    self.errors = errors
    self.variables = variables
    self.programName = programName
    self.executablePath = executablePath
    self.executable = FileStatus(of: executablePath)
  }

  static func process() -> Environment {
    // Whatever a reducer prints goes to standard error, where it cannot spoil the results.
    let results = File(adopting: fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10), path: "standard output")
    dup2(STDERR_FILENO, STDOUT_FILENO)
    #if canImport(Darwin)
      let executablePath = Bundle.main.executablePath ?? CommandLine.arguments[0]
    #else
      let link = try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe")
      let executablePath = link ?? CommandLine.arguments[0]
    #endif
    var environment = Environment(
      input: File(adopting: STDIN_FILENO, path: "<stdin>"), output: results,
      errors: File(adopting: STDERR_FILENO, path: "standard error"),
      variables: ProcessInfo.processInfo.environment,
      programName: CommandLine.arguments.first?.split(separator: "/").last.map(String.init)
        ?? "refold",
      executablePath: executablePath)
    environment.arguments = Array(CommandLine.arguments.dropFirst())
    environment.ownsProcess = true
    return environment
  }

  /// - Parameter color: `always`, `never`, or anything else for `auto`.
  func consoleSettings(color: String?) -> Console.Settings {
    let isDumb = variables["TERM"] == "dumb"
    func usesColor(on file: File) -> Bool {
      guard color != "always", color != "never" else { return color == "always" }
      return file.isTerminal && variables["NO_COLOR", default: ""].isEmpty && !isDumb
    }
    var settings = Console.Settings()
    settings.style.usesColor = usesColor(on: output)
    settings.colorsDiagnostics = usesColor(on: errors)
    settings.showsProgress = errors.isTerminal && !isDumb
    return settings
  }

  /// Whether a debugger is attached to this process, where it would miss a worker's breakpoints.
  var isBeingDebugged: Bool {
    guard ownsProcess else { return false }
    #if canImport(Darwin)
      // `kinfo_proc` for CTL_KERN, KERN_PROC and KERN_PROC_PID. Its ninth word holds P_TRACED.
      typealias Query =
        @convention(c) (
          UnsafePointer<Int32>, UInt32, UnsafeMutablePointer<Int32>, UnsafeMutablePointer<Int>,
          UnsafeRawPointer?, Int
        ) -> Int32
      var (facts, size) = ([Int32](repeating: 0, count: 256), 1024)
      let status = systemFunction("sysctl", as: Query.self)?(
        [1, 14, 1, getpid()], 4, &facts, &size, nil, 0)
      return status == 0 && facts[8] & 0x800 != 0
    #else
      let status = String(
        decoding: (try? File.contents(of: "/proc/self/status")) ?? [], as: UTF8.self)
      return status.utf8.contains("TracerPid:\t".utf8)
        && !status.utf8.contains("TracerPid:\t0\n".utf8)
    #endif
  }

  /// Whether `git bisect run` started this process.
  var isRunByGitBisect: Bool {
    // Git sets this for whatever it starts.
    guard variables["GIT_EXEC_PATH"] != nil, let nothing = try? File("/dev/null", for: .updating)
    else { return false }
    let git = try? ChildProcess(
      "git", arguments: ["bisect", "log"], variables: variables, files: [nothing, nothing, nothing])
    return git?.wait() == .exit(status: 0)
  }
}

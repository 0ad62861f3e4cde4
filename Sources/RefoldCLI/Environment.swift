#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// What a command may use of the world, so that tests can run one in their own process.
package struct Environment {
  package var input: File
  package var output: File
  package var errors: File
  package var variables: [String: String]
  package var programName: String
  /// The program to start as a worker.
  package var executablePath: String
  /// Whether the command has the process to itself, and so may handle its signals.
  package var ownsProcess: Bool = false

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
  }

  static func process() -> Environment {
    // Whatever a reducer prints goes to standard error, where it cannot spoil the results.
    let results = File(adopting: fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10), path: "standard output")
    dup2(STDERR_FILENO, STDOUT_FILENO)
    #if canImport(Darwin)
      let executablePath = Bundle.main.executablePath ?? CommandLine.arguments[0]
    #else
      let executablePath = "/proc/self/exe"
    #endif
    var environment = Environment(
      input: File(adopting: STDIN_FILENO, path: "<stdin>"), output: results,
      errors: File(adopting: STDERR_FILENO, path: "standard error"),
      variables: ProcessInfo.processInfo.environment,
      programName: CommandLine.arguments.first?.split(separator: "/").last.map(String.init)
        ?? "refold",
      executablePath: executablePath)
    environment.ownsProcess = true
    return environment
  }
}

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// The command-line tool, for a program's own features.
///
/// ```swift
/// Refold.main(Feature("cart", initial: Cart(), reduce: reduceCart))
/// ```
@MainActor
public enum Refold {
  /// What `--version` prints.
  public nonisolated static let version: String = "0.1.0"

  static let commands: [any Command.Type] = [
    ReplayCommand.self, StateCommand.self, DiffCommand.self, BisectCommand.self, CheckCommand.self,
    BlameCommand.self, ShrinkCommand.self, DebugCommand.self, StatsCommand.self, ReportCommand.self,
    FeaturesCommand.self,
  ]

  /// Runs the command that the process's arguments name, and exits. The first feature is the default.
  public nonisolated static func main(_ features: any Replayable...) -> Never {
    main(features)
  }

  /// As the variadic form, for a list that is built elsewhere.
  public nonisolated static func main(_ features: [any Replayable]) -> Never {
    // In the Swift 5 language mode, top-level code runs on the main thread but is not isolated.
    MainActor.assumeIsolated { runProcess(features) }
  }

  private static func runProcess(_ features: [any Replayable]) -> Never {
    let features = features.map(\.erased)
    let arguments = Array(CommandLine.arguments.dropFirst())
    signal(SIGPIPE, SIG_IGN)
    if arguments == [Worker.argument] { WorkerService.serve(features) }
    exit(run(arguments, features: features, in: .process()).rawValue)
  }

  package static func run(
    _ arguments: [String], features: [AnyFeature], in environment: Environment
  )
    -> ExitStatus
  {
    let console = Console(environment)
    defer { console.clearProgress() }
    do {
      let status = try dispatch(arguments, features: features, console: console)
      try console.flush()
      return status
    } catch {
      console.report(error)
      return .trouble
    }
  }

  private static func dispatch(_ arguments: [String], features: [AnyFeature], console: Console)
    throws
    -> ExitStatus
  {
    let program = console.environment.programName
    let help = Help(program: program, commands: commands)
    switch try Request(arguments, commands: commands, help: help) {
    case .help(let command):
      console.output.append(verbatim: command.map(help.text) ?? help.overview)
    case .version:
      console.output.append(verbatim: version + "\n")
    case .completions(let shell):
      let completions = Completions(
        program: program, commands: commands, features: features.map(\.name))
      console.output.append(verbatim: completions.script(for: shell))
    case .run(let command, let arguments):
      do {
        return try command.run(Invocation(arguments, features: features, console: console))
      } catch var error as UsageError {
        error.usage = help.usageHint(for: command)
        throw error
      }
    }
    return .clean
  }
}

/// As for `diff` and `grep`.
package enum ExitStatus: Int32 {
  case clean = 0
  /// A violation, a difference, a divergence, a mismatch or a crash.
  case finding = 1
  /// The job could not be done.
  case trouble = 2

  init(hasFinding: Bool) {
    self = hasFinding ? .finding : .clean
  }
}

import RefoldPlatform

/// The command-line tool, for a program's own features.
///
/// ```swift
/// Refold.main(Feature("cart", initial: Cart(), reduce: reduceCart))
/// ```
public enum Refold {
  /// What `--version` prints.
  public static let version: String = "0.2.0"

  static var commands: [any Command.Type] {
    [
      ReplayCommand.self, StateCommand.self, DiffCommand.self, BisectCommand.self,
      CheckCommand.self,
      BlameCommand.self, ShrinkCommand.self, ExploreCommand.self, DebugCommand.self,
      StatsCommand.self,
      ReportCommand.self,
      FeaturesCommand.self,
    ]
  }

  /// Runs the command that the process's arguments name, and exits. The first feature is the default.
  ///
  /// Call it on the main thread. It is not declared `@MainActor` because, in the Swift 5 language
  /// mode, top-level code is not.
  public static func main(_ features: any Replayable...) -> Never {
    main(features)
  }

  /// As the variadic form, for a list that is built elsewhere.
  public static func main(_ features: [any Replayable]) -> Never {
    MainActor.preconditionIsolated("Refold.main must be called on the main thread")
    let features = features.map(\.erased)
    signal(SIGPIPE, SIG_IGN)
    WorkerService.serveIfWorker(features)
    Orphans.prevent()
    let environment = Environment.process()
    let status = run(environment.arguments, features: features, in: environment)
    // Git takes 2 for a bad commit, and this for one that cannot be judged.
    exit(status == .trouble && environment.isRunByGitBisect ? 125 : status.rawValue)
  }

  package static func run(
    _ arguments: [String], features: [AnyFeature], in environment: Environment
  )
    -> ExitStatus
  {
    let console = Console(results: environment.output, diagnostics: environment.errors)
    console.settings = environment.consoleSettings(color: nil)
    defer { console.clearProgress() }
    do {
      let status = try dispatch(arguments, features: features, in: environment, console: console)
      try console.flush()
      return status
    } catch {
      console.diagnose { pen in
        pen.write(error, program: environment.programName)
        pen.write(spelled: (error as? UsageError)?.usage ?? "")
      }
      return .trouble
    }
  }

  private static func dispatch(
    _ arguments: [String], features: [AnyFeature], in environment: Environment, console: Console
  ) throws -> ExitStatus {
    let program = environment.programName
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
      var invocation: Invocation?
      do {
        let made = try Invocation(arguments, features: features, in: environment, console: console)
        invocation = made
        return try command.run(made)
      } catch let problem as LogProblem {
        throw invocation?.context.locating(problem) ?? problem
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

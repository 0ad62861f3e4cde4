/// One run of a command, and what its common options come to.
final class Invocation {
  private static let defaultTimeLimit: Double = 10

  let arguments: Arguments
  let console: Console
  let context: JobContext
  private(set) var environment: Environment
  /// The logs and states that have been named so far.
  private(set) var sources: [FileStatus?] = []
  private let timeLimit: Double?
  /// By the paths that they were given as, so that standard input is opened once.
  private var inputs: [String: SharedInput] = [:]

  init(
    _ arguments: Arguments, features: [AnyFeature], in environment: Environment, console: Console
  ) throws {
    self.arguments = arguments
    self.environment = environment
    self.console = console
    self.context = JobContext(features: features)
    context.console = console
    console.settings = environment.consoleSettings(color: arguments[.color])
    console.settings.style.isFull = arguments.has(.full)
    console.settings.style.showsTimings = !arguments.has(.noTimings)
    let typed = arguments[.timeout]
    guard let seconds = typed == nil ? Self.defaultTimeLimit : typed.flatMap(Double.init),
      (0...1e6).contains(seconds)
    else {
      throw UsageError(
        "--timeout takes a number of seconds, such as 30 or 0.5, not '\(typed ?? "")'")
    }
    timeLimit = seconds > 0 ? seconds : nil
  }

  /// Runs whatever calls the user's code.
  private(set) lazy var runner: any JobRunner =
    arguments.has(.noWorker) || environment.isBeingDebugged
    ? LocalRunner(context, ownsProcess: environment.ownsProcess)
    : environment.makeRunner?(context) ?? Supervisor(context, in: environment, timeLimit: timeLimit)

  var pen: Pen { console.pen }
  var wantsJSON: Bool { arguments[.format] == "json" }

  /// Call this before the first job. Workers then differ in hash order, whatever the caller has set.
  func varyHashing() {
    environment.variables["SWIFT_DETERMINISTIC_HASHING"] = nil
  }

  /// Call this before the first job. Workers then agree in hash order, so that a search can be repeated.
  func fixHashing() {
    environment.variables["SWIFT_DETERMINISTIC_HASHING"] = "1"
  }

  /// From now on Ctrl-C interrupts a job, and not the command.
  func surviveInterrupts() {
    if environment.ownsProcess, runner.isolatesJobs { Interrupts.watch() }
  }

  func range() throws -> StepRange {
    let (from, to) = (try arguments[.from].map(Moment.init), try arguments[.to].map(Moment.init))
    if let first = from?.stepNumber, let last = to?.stepNumber, first > last {
      throw UsageError("--from \(first) is after --to \(last)")
    }
    return StepRange(from: from, to: to)
  }

  /// What `bisect` and `shrink` are to look for.
  func query() throws -> Query {
    let given = [Option.invariant, .breaks, .sought].filter(arguments.has)
    guard given.count < 2 else {
      throw UsageError("give \(given[0].spelling) or \(given[1].spelling), not both")
    }
    var query = Query(invariant: arguments[.invariant])
    query.breaks = arguments[.breaks]
    query.sought = arguments[.sought]
    query.range = try range()
    return query
  }

  /// The start of a command to suggest, with the options that decide how a log is read.
  ///
  /// - Parameter others: More options to pass on, where they were given.
  func commandLine(_ words: String..., keeping others: [Option] = []) -> String {
    let values = (others + [Option.feature, .initial, .dates, .timeout]).compactMap { option in
      arguments[option].map { "\(option.spelling) \(shellWord($0))" }
    }
    let flags = [Option.recorded, .skipBad].filter(arguments.has).map(\.spelling)
    return (([environment.programName] + words).map(shellWord) + values + flags).joined(
      separator: " ")
  }

  func input(_ path: String) throws -> SharedInput {
    if let known = inputs[path] { return known }
    let features = arguments[.feature].map { [$0] } ?? context.features.map(\.name)
    let input =
      try path == "-"
      ? Input(environment.input)
      : Input(logAt: path, of: features, note: note)
    let shared = share(input)
    inputs[path] = shared
    return shared
  }

  func share(_ input: Input) -> SharedInput {
    sources.append(FileStatus(of: input.stored))
    return context.share(input)
  }

  func note(_ note: LogProblem) {
    console.diagnose { $0.write(note, as: .note) }
  }

  /// The log at `path`, by default the first argument, read as the options say.
  func log(_ path: String? = nil) throws -> LogReference {
    let path = path ?? arguments.positional[0]
    if path == "-", arguments[.initial] == "-" {
      throw UsageError("standard input cannot be both the log and the initial state")
    }
    return try log(at: .shared(input(path)))
  }

  /// As `log(_:)`, for one of many. A plain file is then open only while a job reads it.
  func unopenedLog(_ path: String) throws -> LogReference {
    guard path != "-", let status = FileStatus(of: path), status.size != nil else {
      return try log(path)
    }
    sources.append(status)
    return try log(at: .files([path]))
  }

  /// A log of no actions, which starts as the options say.
  func emptyLog() throws -> LogReference {
    try log(at: .shared(share(Input(.temporary()))))
  }

  func log(at location: LogReference.Location) throws -> LogReference {
    var log = LogReference(location, feature: arguments[.feature])
    log.initialState = try arguments[.initial].map(input)
    log.dates = arguments[.dates].flatMap(DateNumbers.init)
    log.skipsBadRecords = arguments.has(.skipBad)
    log.isRecorded = arguments.has(.recorded)
    return log
  }

  /// Says on standard error where a pass halted, and any caveats that the results do not show.
  func conclude(_ verdict: Verdict, resultsShowCaveats: Bool) {
    guard verdict.halt != nil || !verdict.caveats.isEmpty else { return }
    console.diagnose { pen in
      if !resultsShowCaveats { verdict.warnOfCaveats(with: pen) }
      verdict.writeHalt(with: pen)
    }
  }
}

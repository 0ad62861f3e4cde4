/// Folds a log to its end, and prints the steps that pass some filters as it goes.
struct ListingJob: Job {
  struct Output: Codable {
    let verdict: Verdict
    let shownCount: Int
  }

  struct WatchedPath: Codable {
    let path: StatePath
    /// As it was typed.
    let text: String
  }

  let range: StepRange
  let log: LogReference
  let wantsJSON: Bool
  /// If not empty, only these actions and those nested in them are shown.
  var actions: [String] = []
  var watched: WatchedPath?
  /// If given, only the steps at which it is true are shown.
  var condition: String?
  /// Leaves out the start, and makes a divergence a caveat.
  var showsOnlyActions: Bool = false

  func run(in context: JobContext) throws -> Output {
    let (log, console) = (try Log(log, in: context), context.commandConsole)
    if let objection = actions.lazy.compactMap(log.objection).first { throw UsageError(objection) }
    let watcher = try watched.map { try PathWatcher($0.path, typedAs: $0.text, in: log) }
    let condition = try condition.map { try Expression(condition: $0, in: log) }
    var printer = StepPrinter(for: self, watcher: watcher, condition: condition, to: console)
    var options = Pass.Options(.changes)
    options.range = range
    options.outsideRange = .judged
    options.measuresTime = console.settings.style.showsTimings
    options.divergences = showsOnlyActions ? .caveat : .failures
    let pass = try log.pass(options)
    func print(_ step: Step) throws {
      try printer.print(step)
      try console.endEntry()
    }
    // Once the output is long, and nobody is watching it come, other threads can spell it.
    let backlog =
      printer.showsEveryStep
      ? StepBacklog(for: log, to: console, makeWriter: printer.makeWriter) : nil
    try pass.run(until: { step in
      try print(step)
      return console.isClosed || (backlog != nil && console.holdsResults)
    })
    if let backlog, !console.isClosed, console.holdsResults {
      try backlog.run(pass, otherwise: print)
      printer.shownCount += backlog.spelledCount
    }
    // With no reader left, a file is still judged to its end; a pipe may have none.
    if log.input.size != nil { try pass.runUnseen() }
    let verdict = try pass.finish()
    if verdict.halt == nil, !console.isClosed { try watcher?.confirmSpelling() }
    return Output(verdict: verdict, shownCount: printer.shownCount)
  }
}

extension JobContext {
  /// The console, which every job that a command runs has.
  var commandConsole: Console {
    guard let console else { preconditionFailure("a command's job is run with a console") }
    return console
  }
}

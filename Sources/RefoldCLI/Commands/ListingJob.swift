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
    var pass = try log.pass(options)
    try pass.run(until: { step in
      try printer.print(step)
      try console.endEntry()
      return console.isClosed
    })
    // With no reader left, a file is still judged to its end; a pipe may have none.
    if log.input.size != nil { try pass.runUnseen() }
    let verdict = try pass.finish()
    if verdict.halt == nil, !console.isClosed { try watcher?.confirmSpelling() }
    return Output(verdict: verdict, shownCount: printer.shownCount)
  }
}

private struct StepPrinter {
  private(set) var shownCount: Int = 0
  private let pen: Pen
  private let json: StepWriter?
  private let actions: [String]
  private let watcher: PathWatcher?
  private let condition: RefoldEngine.Expression?
  private let showsOnlyActions: Bool
  /// Whether the JSON still lacks the state that its patches start from.
  private var needsStart: Bool
  private var wantedActions: [Name: Bool] = [:]

  init(
    for job: ListingJob, watcher: PathWatcher?, condition: RefoldEngine.Expression?,
    to console: Console
  ) {
    pen = console.pen
    json = job.wantsJSON ? StepWriter(to: console.output, timings: pen.style.showsTimings) : nil
    actions = job.actions
    showsOnlyActions = job.showsOnlyActions
    needsStart = !job.showsOnlyActions
    self.watcher = watcher
    self.condition = condition
  }

  mutating func print(_ step: Step) throws {
    if needsStart, step.kind == .action {
      json?.write(state: step.diff.before, atStep: step.number - 1)
    }
    needsStart = false
    guard let action = step.action, step.halt == nil else {
      let isShown =
        step.halt != nil || (!showsOnlyActions && (json != nil || !step.failures.isEmpty))
      if isShown { write(step) }
      if step.kind == .action, watcher == nil { shownCount += 1 }
      return
    }
    guard actions.isEmpty || isWanted(action.name), try condition?.isTrue(at: step) ?? true else {
      return
    }
    if let watcher {
      let changes = watcher.changes(in: step)
      if changes.isEmpty { return }
      if let json {
        json.write(step)
      } else {
        pen.write(step, changes: changes, using: watcher.arena)
      }
    } else {
      write(step)
    }
    shownCount &+= 1
  }

  private func write(_ step: Step) {
    if let json { json.write(step) } else { pen.write(step) }
  }

  private mutating func isWanted(_ name: Name) -> Bool {
    if let known = wantedActions[name] { return known }
    let isWanted = actions.contains(where: name.string.isAction)
    wantedActions[name] = isWanted
    return isWanted
  }
}

extension JobContext {
  /// The console, which every job that a command runs has.
  var commandConsole: Console {
    guard let console else { preconditionFailure("a command's job is run with a console") }
    return console
  }
}

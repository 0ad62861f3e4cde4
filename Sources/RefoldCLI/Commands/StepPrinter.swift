/// Prints the steps that pass a listing's filters.
struct StepPrinter {
  var shownCount: Int = 0
  let makeWriter: StepBacklog.WriterMaker
  private let writeWhole: (Step) -> Void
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
    makeWriter = { [wantsJSON = job.wantsJSON, style = pen.style] output in
      guard wantsJSON else { return Pen(to: output, style: style).write(_:) }
      return StepWriter(to: output, timings: style.showsTimings).write(_:)
    }
    writeWhole = makeWriter(pen.output)
    actions = job.actions
    showsOnlyActions = job.showsOnlyActions
    needsStart = !job.showsOnlyActions
    self.watcher = watcher
    self.condition = condition
  }

  var showsEveryStep: Bool { actions.isEmpty && watcher == nil && condition == nil }

  mutating func print(_ step: Step) throws {
    if needsStart, step.kind == .action {
      json?.write(state: step.diff.before, atStep: step.number - 1)
    }
    needsStart = false
    guard let action = step.action, step.halt == nil else {
      let isShown =
        step.halt != nil || (!showsOnlyActions && (json != nil || !step.failures.isEmpty))
      if isShown { writeWhole(step) }
      if step.kind == .action, watcher == nil { shownCount += 1 }
      return
    }
    guard actions.isEmpty || isWanted(action.name),
      try condition.map({ try $0.canBeJudged(at: step) && $0.isTrue(at: step) }) ?? true
    else {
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
      writeWhole(step)
    }
    shownCount &+= 1
  }

  private mutating func isWanted(_ name: Name) -> Bool {
    if let known = wantedActions[name] { return known }
    let isWanted = actions.contains(where: name.string.isAction)
    wantedActions[name] = isWanted
    return isWanted
  }
}

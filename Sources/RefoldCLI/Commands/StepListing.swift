/// Folds a log to its end, and prints the steps that pass some filters.
@MainActor
final class StepListing {
  let fold: Fold
  @exclusivity(unchecked) private(set) var countInRange: Int = 0
  private let log: Log
  private let console: Console
  private let pen: Pen
  private let json: StepJSONWriter?
  private let actions: [String]
  private let watcher: PathWatcher?
  @exclusivity(unchecked) private var range: StepRange
  private var wantedActions: [Name: Bool] = [:]

  init(
    of log: Log, in range: StepRange, actions: [String] = [], watcher: PathWatcher?,
    for invocation: Invocation
  )
    throws
  {
    let showsTimings = invocation.pen.style.showsTimings
    var options = Fold.Options(.changes)
    options.measuresTime = showsTimings
    self.fold = try log.fold(options)
    self.log = log
    self.console = invocation.console
    self.pen = invocation.pen
    self.json =
      invocation.wantsJSON
      ? StepJSONWriter(to: console.output, of: log.feature, lines: true, timings: showsTimings)
      : nil
    self.range = range
    self.actions = actions
    self.watcher = watcher
    guard invocation.environment.ownsProcess else { return }
    CrashGuard.describe = { [pen, json] step in
      if let json { json.write(crashAt: step) } else { pen.write(crashAt: step) }
    }
  }

  /// - Parameter isWhole: Also prints divergences, and in JSON the state that the patches start from.
  func print(includingStartAndDivergences isWhole: Bool) throws -> ReplaySummary {
    var summary = ReplaySummary()
    summary.count(fold.step)
    var side = range.side(ofStep: 0, at: nil)
    var needsStart = isWhole && json != nil
    if side == .inside, isWhole {
      json?.write(state: fold.step.diff.after, atStep: 0, violations: fold.step.violations)
      if json == nil, fold.step.hasViolations { pen.write(fold.step) }
      needsStart = false
    }
    while let event = try fold.next() {
      let step = fold.step
      if case .divergence(let divergence) = event {
        summary.countDivergence()
        if side == .inside, isWhole { write(divergence, afterStep: step.number) }
        continue
      }
      summary.count(step)
      if !range.isEverything { side = range.side(ofStep: step.number, at: step.time) }
      if side == .after || console.isClosed {
        // With no reader left, a file is still checked to its end; a pipe may have none.
        if console.isClosed, log.input.size == nil { return summary }
        fold.detail = .outline
      } else if side == .inside {
        countInRange &+= 1
        if needsStart { json?.write(state: step.diff.before, atStep: step.number - 1) }
        needsStart = false
        if write(step) { summary.shownCount &+= 1 }
        try console.flushIfFull()
      }
    }
    try range.confirm(lastStep: fold.step.number, in: log.name)
    if let watcher, watcher.isUnconfirmed { throw RefoldError(.pathNeverPresent(watcher.text)) }
    return summary
  }

  /// Returns whether the step passed the filters.
  private func write(_ step: Step) -> Bool {
    guard actions.isEmpty || isWanted(step) else { return false }
    guard let watcher else {
      if let json { json.write(step) } else { pen.write(step) }
      return true
    }
    let changes = watcher.changes(in: step)
    if changes.isEmpty { return false }
    if let json {
      json.write(step)
    } else {
      pen.write(step, changes: changes, using: watcher.arena)
    }
    return true
  }

  private func write(_ divergence: Divergence, afterStep number: Int) {
    if let json {
      json.write(divergence, afterStep: number)
    } else {
      pen.write(divergence, afterStep: number)
    }
  }

  private func isWanted(_ step: Step) -> Bool {
    guard let name = step.action?.name else { return false }
    if let known = wantedActions[name] { return known }
    let isWanted = actions.contains(where: name.string.isAction)
    wantedActions[name] = isWanted
    return isWanted
  }
}

/// Learns which elements a path's indices mean: those that are there at the last step to have one.
package struct PinElementsJob: Job {
  let log: LogReference
  let path: String
  let range: StepRange

  package init(log: LogReference, path: String, range: StepRange) {
    self.log = log
    self.path = path
    self.range = range
  }

  package func run(in context: JobContext) throws -> StatePath {
    let log = try Log(log, in: context)
    let watcher = try PathWatcher(path, in: log)
    var options = Pass.Options(.states)
    options.range = StepRange(to: range.to)
    // To the end, so that no part of a pipe is left half read for the next job.
    options.outsideRange = .judged
    options.divergences = .unseen
    let pass = try log.pass(options)
    var latest: Snapshot?
    // A bad record is reported by the pass that prints, after the steps before it.
    do {
      try pass.forEachStep { step in
        if watcher.isPresent(in: step.diff.after) { latest = step.diff.after }
      }
    } catch is LogProblem {}
    guard let latest else { throw RefoldError(.pathNeverPresent(path)) }
    return watcher.pinningElements(in: latest)
  }
}

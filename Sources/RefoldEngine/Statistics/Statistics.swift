/// Where a log's time goes, and what it changes most.
package struct Statistics {
  package struct Action {
    package let name: String
    package let times: Histogram
  }

  package struct SlowStep {
    package let number: Int
    package let line: Int
    package let action: String
    package let nanoseconds: Int
  }

  private static let listLength: Int = 10

  package let stepCount: Int
  /// Most total time first.
  package let actions: [Action]
  package let slowest: [SlowStep]
  /// The paths that the most steps changed, with `[*]` for indices and keys.
  package let paths: [(path: String, steps: Int)]
  /// Nanoseconds. A time that is not above this says only that the reducer was quick.
  package let clockResolution: Int = Stopwatch.resolution()
  /// Steps with a violation, and divergences.
  package let failureCount: Int

  /// Folds twice: holding the old state for a diff would add copy-on-write to the timings.
  package init(of log: Log) throws {
    var options = Fold.Options(.outline)
    options.measuresTime = true
    options.invariants = []
    options.comparesCheckpoints = false
    let timed = try log.fold(options)
    var times: [Name: Histogram] = [:]
    var slowest: [SlowStep] = []
    var threshold = -1
    while try timed.advance(), let name = timed.step.action?.name {
      let step = timed.step
      times[name, default: Histogram()].add(step.nanoseconds)
      guard step.nanoseconds > threshold else { continue }
      slowest.insert(
        SlowStep(
          number: step.number, line: step.line, action: name.string, nanoseconds: step.nanoseconds),
        at: slowest.partitionPoint { $0.nanoseconds >= step.nanoseconds })
      if slowest.count > Self.listLength { threshold = slowest.removeLast().nanoseconds }
    }
    self.stepCount = timed.step.number
    self.slowest = slowest
    self.actions = times.map { Action(name: $0.string, times: $1) }
      .sorted { ($1.times.total, $0.name) < ($0.times.total, $1.name) }

    let diffed = try log.fold(Fold.Options(.changes))
    var tally = PathTally()
    var failureCount = diffed.step.violations.isEmpty ? 0 : 1
    while let event = try diffed.next() {
      if case .step = event {
        tally.count(diffed.step)
        if diffed.step.violations.isEmpty { continue }
      }
      failureCount += 1
    }
    self.failureCount = failureCount
    self.paths = Array(tally.mostChanged.prefix(Self.listLength))
  }
}

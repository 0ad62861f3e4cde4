/// Where a log's time goes, and what it changes most.
package struct Statistics {
  /// The reducer's times, in nanoseconds.
  package struct Timings: Codable {
    /// Most total time first.
    package var actions: [ActionTimes] = []
    package var slowest: [SlowStep] = []
    /// A time that is not above twice this says only that the reducer was quick.
    package var clockResolution: Int = Stopwatch.resolution()

    package init() {}
  }

  package struct ActionTimes: Codable {
    package let name: String
    package let count: Int
    package let total: Int
    package let median: Int
    package let percentile99: Int
    package let maximum: Int

    package init(name: String, times: Histogram) {
      self.name = name
      count = times.count
      total = times.total
      maximum = times.maximum
      median = times.percentile(50)
      percentile99 = times.percentile(99)
    }
  }

  package struct SlowStep: Codable {
    package let number: Int
    package let line: Int
    package let action: String
    package let nanoseconds: Int

    package init(_ step: Step) {
      number = step.number
      line = step.line
      action = step.action?.name.string ?? ""
      nanoseconds = step.nanoseconds ?? 0
    }
  }

  package struct ChangedPath: Codable {
    /// With `[*]` for indices and keys.
    package let path: StatePath
    package var stepCount: Int = 0

    package init(_ path: StatePath) {
      self.path = path
    }
  }

  package let timings: Timings
  /// The paths that the most steps changed.
  package let paths: [ChangedPath]
  package let verdict: Verdict

  package init(timings: Timings, paths: [ChangedPath], verdict: Verdict) {
    self.timings = timings
    self.paths = paths
    self.verdict = verdict
  }
}

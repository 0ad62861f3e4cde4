/// One of two states to compare.
package enum DiffSide: Codable {
  case file(SharedInput)
  /// A log's state at a moment, by default its last.
  case log(LogReference, Moment?)
}

/// Finds the first feature that some files fit, each as a state or else as a log that is not named as one.
package struct FitJob: Job {
  package struct Output: Codable {
    /// `nil` if there is none.
    package var featureName: String?
    package var logs: Set<SharedInput> = []
    /// Why a file is no state of the first feature.
    package var objection: LogProblem?
  }

  let inputs: [SharedInput]
  package let featureNames: [String]

  package init(inputs: [SharedInput], featureNames: [String]) {
    self.inputs = inputs
    self.featureNames = featureNames
  }

  package func run(in context: JobContext) throws -> Output {
    var output = Output()
    for feature in try featureNames.map(context.features.named) {
      output.logs = []
      let fits = try inputs.allSatisfy { input in
        do {
          let tracker = ActivityTracker(through: context[input].name, in: context)
          _ = try tracker.during(.startingState) {
            try LogStart(of: feature, inFile: context[input]).makeLive()
          }
          return true
        } catch let problem as LogProblem {
          let isLog = ActionCatalog(of: feature).startsWithAction(context[input].open())
          if isLog {
            output.logs.insert(input)
          } else {
            output.objection = output.objection ?? problem
          }
          return isLog
        }
      }
      guard !fits else { return Output(featureName: feature.name, logs: output.logs) }
    }
    return output
  }
}

/// Compares states of which all that come from a log come from one, at step numbers if there are two.
struct DiffJob: Job {
  let sides: [DiffSide]
  let featureName: String
  let style: Style

  func run(in context: JobContext) throws -> StateDifference {
    var difference = StateDifference()
    var states: [Int: Snapshot] = [:]
    let stops = sides.enumerated()
      .compactMap { index, side in
        if case .log(let log, let moment) = side { (index, log, moment) } else { nil }
      }
      .sorted { $0.2?.stepNumber ?? .max < $1.2?.stepNumber ?? .max }
    if let (lastIndex, log, moment) = stops.last, let (firstIndex, _, firstMoment) = stops.first {
      let earlierStep = stops.count == 2 ? firstMoment?.stepNumber : nil
      let verdict = try Log(log, in: context).lendState(at: moment, alsoAt: earlierStep) {
        state, earlier in
        states[firstIndex] = earlier ?? state.snapshot
        states[lastIndex] = state.snapshot
      }
      difference.verdicts = [verdict]
    }
    for case (let index, .file(let input)) in sides.enumerated() {
      states[index] = try Snapshot.of(
        context.features.named(featureName), inFile: context[input], in: context)
    }
    if let old = states[0], let new = states[1] {
      difference.changes = .init(StateDiff(from: old, to: new), style: style)
    }
    return difference
  }
}

extension JobRunner {
  package func difference(
    from old: DiffSide, to new: DiffSide, of featureName: String, style: Style
  ) throws -> StateDifference {
    guard case .log(let oldLog, let oldMoment) = old, case .log(let newLog, let newMoment) = new
    else {
      return try run(
        DiffJob(sides: [old, new], featureName: featureName, style: style), JobOptions())
    }
    guard oldLog != newLog else {
      return try difference(
        between: [oldMoment, newMoment], in: oldLog, of: featureName, style: style)
    }
    return try difference(
      from: StateFormJob(log: oldLog, moment: oldMoment),
      to: StateFormJob(log: newLog, moment: newMoment), of: context.features.named(featureName),
      style: style)
  }

  /// One pass serves both, once it is known which comes first.
  private func difference(
    between moments: [Moment?], in log: LogReference, of featureName: String, style: Style
  ) throws -> StateDifference {
    let hasTime = moments.contains { $0?.isTime == true }
    let script = hasTime ? try script(of: log) : nil
    let sides = try moments.map { moment in
      guard let script, let moment else { return DiffSide.log(log, moment) }
      return .log(log, .step(try script.stepNumber(at: moment, in: Log(log, in: context))))
    }
    return try run(
      DiffJob(sides: sides, featureName: featureName, style: style), JobOptions(isQuiet: hasTime))
  }
}

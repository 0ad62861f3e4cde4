/// One of two states to compare.
package enum DiffSide: Codable {
  case file(SharedInput)
  /// A log's state at a moment, by default its last.
  case log(LogReference, Moment?)
}

/// Tells whether a file that is not named as a log is one after all.
package struct IsLogJob: Job {
  let input: SharedInput
  let featureName: String

  package init(input: SharedInput, featureName: String) {
    self.input = input
    self.featureName = featureName
  }

  package func run(in context: JobContext) throws -> Bool {
    let feature = try context.features.named(featureName)
    return (try? Snapshot.of(feature, inFile: context[input], in: context)) == nil
      && ActionCatalog(of: feature).startsWithAction(context[input].open())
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
        state, earlier, _ in
        states[firstIndex] = earlier ?? state
        states[lastIndex] = state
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
    from old: DiffSide, to new: DiffSide, of feature: AnyFeature, style: Style
  ) throws -> StateDifference {
    guard case .log(let oldLog, let oldMoment) = old, case .log(let newLog, let newMoment) = new
    else {
      return try run(
        DiffJob(sides: [old, new], featureName: feature.name, style: style), JobOptions())
    }
    guard oldLog != newLog else {
      return try difference(between: [oldMoment, newMoment], in: oldLog, of: feature, style: style)
    }
    return try difference(
      from: StateFormJob(log: oldLog, moment: oldMoment),
      to: StateFormJob(log: newLog, moment: newMoment), of: feature, style: style)
  }

  /// One pass serves both, once it is known which comes first.
  private func difference(
    between moments: [Moment?], in log: LogReference, of feature: AnyFeature, style: Style
  ) throws -> StateDifference {
    let hasTime = moments.contains { $0?.isTime == true }
    let script = hasTime ? try script(of: log) : nil
    let sides = try moments.map { moment in
      guard let script, let moment else { return DiffSide.log(log, moment) }
      return .log(log, .step(try script.stepNumber(at: moment, in: Log(log, in: context))))
    }
    return try run(
      DiffJob(sides: sides, featureName: feature.name, style: style), JobOptions(isQuiet: hasTime))
  }
}

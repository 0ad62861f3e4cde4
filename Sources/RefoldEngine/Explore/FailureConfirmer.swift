/// Turns what a search met into a log that is as short as can be, and that fails in a fresh process.
struct FailureConfirmer {
  let runner: any JobRunner
  let starts: [LogReference]
  let answerNames: [String]
  let timeBase: Timestamp?
  let style: Style

  /// The failure with no action that it can do without; `nil` if it does not fail again.
  func shrunk(_ candidate: UnconfirmedFailure) throws -> UnconfirmedFailure? {
    guard candidate.actions.count > 1, candidate.failure.halt?.kind != .hang else {
      return candidate
    }
    let steps = stamped(candidate)
    let session = try ShrinkSession(
      of: reference(to: text(of: steps, of: candidate)), for: Query(invariant: candidate.invariant),
      answerNames: answerNames, with: runner)
    guard let finding = session.search.finding, finding.failure.name == candidate.failure.name,
      let kept = try? session.dropActions(keeping: finding).kept
    else { return nil }
    var shorter = candidate
    shorter.actions = kept.map { steps[$0] }
    return shorter
  }

  /// `nil` if the failure does not happen again.
  func confirm(_ candidate: UnconfirmedFailure) throws -> Exploration.Failure? {
    let steps = stamped(candidate)
    let (log, query) = (
      reference(to: try text(of: steps, of: candidate)), Query(invariant: candidate.invariant)
    )
    var bisection = try runner.run(SearchJob(log: log, query: query), JobOptions(isQuiet: true))
    guard let finding = bisection.finding, finding.failure.name == candidate.failure.name else {
      return nil
    }
    try runner.explain(&bisection, of: log, for: query, style: style)
    let calls = try runner.run(
      CallsJob(log: log, style: style), JobOptions(after: bisection.verdict))
    return Exploration.Failure(
      finding: bisection.finding ?? finding, goal: bisection.goal,
      steps: zip(calls.prefix(finding.step), steps).map {
        Exploration.Call(call: $0, origin: $1.origin)
      },
      log: try text(of: Array(steps.prefix(finding.step)), of: candidate))
  }

  /// Each action with the context that it had, which it keeps when others are dropped.
  private func stamped(_ candidate: UnconfirmedFailure) -> [Journal.SentAction] {
    candidate.actions.enumerated().map { depth, action in
      var stamped = action
      stamped.stamp = action.stamp ?? SearchTree.stamp(atDepth: depth, after: timeBase)
      return stamped
    }
  }

  /// A log of some of a failure's actions.
  private func text(of steps: [Journal.SentAction], of candidate: UnconfirmedFailure) throws
    -> String
  {
    let start = try Log(starts[candidate.start], in: runner.context)
    let writer = try start.derivedWriter { ($0.isShrunk, $0.isByFields) = (true, true) }
    for (number, step) in zip(1..., steps) {
      let stamp = try start.feature.usesContext ? step.stamp : nil
      writer.write(
        action: WrittenValue(json: step.json),
        in: Envelope(sequenceNumber: number, time: stamp?.now, seed: stamp?.seed))
    }
    return writer.output.string
  }

  private func reference(to text: String) -> LogReference {
    LogReference(.text(text, name: "the finding"))
  }
}

/// Spells each action of a log, up to any halt.
struct CallsJob: Job {
  let log: LogReference
  let style: Style

  func run(in context: JobContext) throws -> [String] {
    let pass = try Log(log, in: context).pass(Pass.Options(.actions))
    var calls: [String] = []
    try? pass.forEachStep {
      if $0.kind == .action { calls.append(SpelledStep($0, style: style).call) }
    }
    return calls
  }
}

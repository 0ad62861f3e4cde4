/// Turns what a search met into a log that is as short as can be, and that fails in a fresh process.
struct LeadConfirmer {
  let runner: any JobRunner
  let starts: [LogReference]
  let answerNames: [String]
  let timeBase: Timestamp?
  let style: Style

  /// The lead with no action that it can do without; `nil` if it does not fail again.
  func shrunk(_ lead: Lead) throws -> Lead? {
    guard lead.actions.count > 1, lead.failure.halt?.kind != .hang else { return lead }
    let steps = stamped(lead)
    let log = try share(text(of: steps, startingAs: Log(starts[lead.start], in: runner.context)))
    let session = try ShrinkSession(
      of: log, for: Query(invariant: lead.invariant), answerNames: answerNames, with: runner)
    guard let finding = session.search.finding, finding.failure.name == lead.failure.name,
      let kept = try? session.shrink(finding, progress: { _ in }).result.keptLines
    else { return nil }
    var shorter = lead
    // The header is on the first line.
    shorter.actions = kept.map { steps[$0 - 2] }
    return shorter
  }

  /// `nil` if the failure does not happen again.
  func confirm(_ lead: Lead) throws -> Exploration.Failure? {
    let (start, steps) = (try Log(starts[lead.start], in: runner.context), stamped(lead))
    let text = try text(of: steps, startingAs: start)
    let (log, query) = (try share(text), Query(invariant: lead.invariant))
    var bisection = try runner.run(SearchJob(log: log, query: query), JobOptions(isQuiet: true))
    guard let finding = bisection.finding, finding.failure.name == lead.failure.name else {
      return nil
    }
    try runner.explain(&bisection, of: log, for: query, style: style)
    let calls = try runner.run(
      CallsJob(log: log, style: style), JobOptions(after: bisection.verdict))
    return Exploration.Failure(
      finding: bisection.finding ?? finding, goal: bisection.goal,
      steps: zip(calls.prefix(finding.step), steps).map {
        Exploration.Step(call: $0, origin: $1.origin)
      },
      log: try self.text(of: Array(steps.prefix(finding.step)), startingAs: start))
  }

  /// Each action with the context that it had, which it keeps when others are dropped.
  private func stamped(_ lead: Lead) -> [Journal.SentAction] {
    lead.actions.enumerated().map { depth, action in
      var stamped = action
      stamped.stamp = action.stamp ?? World.stamp(atDepth: depth, after: timeBase)
      return stamped
    }
  }

  private func text(of steps: [Journal.SentAction], startingAs start: Log)
    throws -> [UInt8]
  {
    let json = JSONWriter(to: ByteBuffer())
    try json.writeHeader(of: start, isShrunk: true, adding: ["actions": .string("fields")])
    for (number, step) in zip(1..., steps) {
      json.record {
        json["seq"].write(number)
        if start.feature.usesContext, let stamp = step.stamp {
          if let time = stamp.now { json["time"].write(time) }
          json["seed"].write(json: String(stamp.seed))
        }
        json["action"].write(json: step.json)
      }
    }
    return json.output.array
  }

  private func share(_ text: [UInt8]) throws -> LogReference {
    let input = try Input(holding: String(decoding: text, as: UTF8.self), name: "the finding")
    return LogReference(.shared(runner.context.share(input)))
  }
}

/// Spells each action of a log, up to any halt.
struct CallsJob: Job {
  let log: LogReference
  let style: Style

  func run(in context: JobContext) throws -> [String] {
    var pass = try Log(log, in: context).pass(Pass.Options(.actions))
    var calls: [String] = []
    try? pass.forEachStep {
      if $0.kind == .action { calls.append(SpelledStep($0, style: style).call) }
    }
    return calls
  }
}

/// What replaying a whole log came to.
public struct Replay<State> {
  /// One action and what it did.
  public struct Step: Equatable, Sendable {
    /// Counted from 1.
    public let number: Int
    /// The action's line in the log.
    public let line: Int
    /// The action's name, such as `transfer.updateAmount`.
    public let action: String
    /// Each change as `replay` prints it, uncut: `amount: 0 → 12.5`.
    public let changes: [String]
  }

  /// The state after the last action.
  public let state: State
  /// Every action, in order.
  public let steps: [Step]
  /// The invariants that did not hold, and any `divergence`, each with its step.
  public let violations: [(name: String, step: Int)]
  /// What was odd in the log but did not stop the replay, such as a last record cut off.
  public let warnings: [LogProblem]
  /// Whatever makes the replay worth less than it seems, such as records that `decode` skipped.
  public let caveats: [String]
}

/// The first action to violate an invariant.
public struct FirstViolation: Equatable, Sendable {
  /// The invariant's name, the expression, or `divergence`.
  public let invariant: String
  /// 0 if the initial state violates it.
  public let step: Int
  /// The line in the log.
  public let line: Int
  /// The action's name; `nil` at step 0.
  public let action: String?
  /// What the invariant's `because` said.
  public let reason: String?
  /// The step since which the invariant has been false for this same reason.
  public let causeStep: Int?
  /// The whole story, as `bisect` prints it.
  public let report: String
}

@MainActor
extension Feature {
  /// Folds a log through this feature. A reducer that traps ends the test run, as it would anywhere,
  /// once the log and the step have been named.
  ///
  /// - Throws: A `LogProblem` for a bad record, which names its file and line, and a `RefoldError` if
  ///   a second pass differs from the first, as it does when a global carries over.
  public func replay(_ url: URL) throws -> Replay<State> {
    let runner = LocalRunner(JobContext(features: [erased]))
    let reference = try open(url, for: runner)
    let verdict = try runner.run(VerdictJob(log: reference), JobOptions())
    return try runner.namingHalts {
      let log = try Log(reference, in: runner.context)
      var warnings: [LogProblem] = []
      log.warn = { warnings.append($0) }
      let options = Pass.Options(.changes)
      let rerun = try log.rerun(options)
      var style = Style()
      style.isFull = true
      let pen = Pen(to: ByteBuffer(), style: style)
      var steps: [Replay<State>.Step] = []
      var violations: [(name: String, step: Int)] = []
      try Pass(over: rerun, options).forEachStep { step in
        for failure in step.failures { violations.append((failure.name, step.number)) }
        guard let action = step.action else { return }
        let changes = step.diff.changes.map { change in
          pen.output.drain()
          pen.write(change, using: step.diff.arena)
          return pen.output.string
        }
        steps.append(
          .init(number: step.number, line: step.line, action: action.name.string, changes: changes))
      }
      return Replay(
        state: rerun.live.state.slot.load(as: State.self), steps: steps, violations: violations,
        warnings: warnings, caveats: verdict.caveats.map(\.description))
    }
  }

  /// Finds the first violation in a log; `nil` if there is none.
  ///
  /// - Parameters:
  ///   - url: The log.
  ///   - invariant: A declared invariant's name, or an expression. By default, all that are declared.
  public func bisect(_ url: URL, invariant: String? = nil) throws -> FirstViolation? {
    FirstViolation(try bisection(of: url, invariant: invariant))
  }

  package func bisection(of url: URL, invariant: String?) throws -> Bisection {
    let runner = LocalRunner(JobContext(features: [erased]))
    let log = try open(url, for: runner)
    let query = Query(invariant: invariant)
    _ = try Log(log, in: runner.context).feature
    var bisection = try runner.run(SearchJob(log: log, query: query), JobOptions())
    try runner.explain(&bisection, of: log, for: query, style: Style())
    try runner.confirmNoCarryOver(in: log)
    return bisection
  }

  package func exploration(from urls: [URL], settings: ExploreSettings) throws -> Exploration {
    let runner = LocalRunner(JobContext(features: [erased]))
    let logs =
      urls.isEmpty
      ? [LogReference(.text("", name: "no log"))] : try urls.map { try open($0, for: runner) }
    return try ExploreSession(from: logs, settings: settings, with: runner).run(style: Style())
  }

  private func open(_ url: URL, for runner: LocalRunner) throws -> LogReference {
    LogReference(.shared(runner.context.share(try Input(logAt: url.path, of: [erased.name]))))
  }
}

extension FirstViolation {
  package init?(_ bisection: Bisection) {
    guard let finding = bisection.finding else { return nil }
    self.init(
      invariant: finding.failure.name, step: finding.step, line: finding.line,
      action: finding.action,
      reason: finding.failure.reason, causeStep: finding.explanation?.causingStep?.number,
      report: Pen.string { bisection.write(with: $0, command: nil) })
  }
}

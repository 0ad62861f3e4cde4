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
  /// Folds a log through this feature. A reducer that traps ends the test run, as it would anywhere.
  ///
  /// - Throws: A `LogProblem` for a bad record, which names its file and line.
  public func replay(_ url: URL) throws -> Replay<State> {
    var warnings: [LogProblem] = []
    let fold = try log(at: url) { warnings.append($0) }.fold(Fold.Options(.changes))
    var style = Style()
    style.isFull = true
    let pen = Pen(to: ByteBuffer(), style: style)
    var steps: [Replay<State>.Step] = []
    var violations = fold.step.violations.map { (name: $0.name.string, step: 0) }
    while let event = try fold.next() {
      let step = fold.step
      guard case .step = event, let action = step.action else {
        violations.append((Violation.divergence.string, step.number))
        continue
      }
      let changes = step.diff.changes.map { change in
        pen.output.truncate(to: 0)
        pen.write(change, using: step.diff.arena)
        return pen.output.string
      }
      steps.append(
        .init(number: step.number, line: step.line, action: action.name.string, changes: changes))
      violations += step.violations.map { ($0.name.string, step.number) }
    }
    return Replay(
      state: fold.state as! State, steps: steps, violations: violations, warnings: warnings)
  }

  /// Finds the first violation in a log; `nil` if there is none.
  ///
  /// - Parameters:
  ///   - url: The log.
  ///   - invariant: A declared invariant's name, or an expression. By default, all that are declared.
  public func bisect(_ url: URL, invariant: String? = nil) throws -> FirstViolation? {
    let log = try log(at: url) { _ in }
    let bisection = try Bisection(of: log, for: Goal(invariant: invariant, in: log))
    var result: FirstViolation?
    try bisection.explain { finding in
      var style = Style()
      style.showsTimings = false
      let report = ByteBuffer.string {
        BisectReport(of: bisection, with: Pen(to: $0, style: style), command: nil).write(finding)
      }
      result = FirstViolation(
        invariant: finding.violation.name.string, step: finding.step.number,
        line: finding.divergence?.line ?? finding.step.line,
        action: finding.step.action?.name.string,
        reason: finding.violation.reason, causeStep: finding.cause?.number, report: report)
    }
    return result
  }

  private func log(at url: URL, warn: @escaping (LogProblem) -> Void) throws -> Log {
    var options = Log.Options()
    options.warn = warn
    return try Log(Input(File(url.path)), features: [erased], options: options)
  }
}

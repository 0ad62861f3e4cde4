/// One run through a source's steps. Every command that reads a log in order consumes one.
///
/// It keeps to a range, counts failures into a verdict, and ends at a halt. It knows nothing of reducers.
///
/// ```swift
/// let pass = try log.pass(Pass.Options(.changes))
/// try pass.forEachStep { step in pen.write(step) }
/// let verdict = try pass.finish()
/// ```
package final class Pass {
  typealias Visitor = (inout Step) throws -> Bool

  private enum Phase {
    case atStart, running, ended
  }

  /// A consumer may change it at any step, for those that follow.
  @exclusivity(unchecked) var detail: Detail

  private let source: any StepSource
  private let haltStep: Int
  private let detailOfHalt: Detail
  private let divergences: Divergences
  private let outsideRange: OutsideRange
  @exclusivity(unchecked) private var range: StepRange
  /// The start at first, then the latest action.
  @exclusivity(unchecked) private var step: Step

  @exclusivity(unchecked) private var verdict: Verdict
  @exclusivity(unchecked) private var phase: Phase

  init(over source: any StepSource, _ options: Options) {
    self.source = source
    haltStep = source.haltStep
    detail = options.detail
    detailOfHalt = max(options.detail, .actions)
    divergences = options.divergences
    outsideRange = options.outsideRange
    range = options.range
    step = Step(.start, number: source.resumedStep ?? 0)
    verdict = Verdict(on: source.fileName)
    phase = source.resumedStep == nil ? .atStart : .running
  }

  /// Lends each step in turn.
  package func forEachStep(_ visit: (Step) throws -> Void) throws {
    try run(until: { step in
      try visit(step)
      return false
    })
  }

  /// Lends each step in turn until `isDone` says so. A later call goes on from there.
  package func run(until isDone: (Step) throws -> Bool) throws {
    try run(lendingInPlace: { try isDone($0) })
  }

  /// As `run(until:)`, for the innermost loops. It spares a copy of each step.
  ///
  /// Capture objects as `Unretained`: whatever the closure holds strongly is retained at each step.
  func run(lendingInPlace isDone: Visitor) throws {
    do {
      try fold(until: isDone)
    } catch is KnownHalt {
      try endAtHalt()
      _ = try isDone(&step)
    }
  }

  /// Judges the rest of the actions without showing them.
  package func runUnseen() throws {
    detail = .failures
    try run(lendingInPlace: { _ in false })
  }

  /// The state now; `nil` if the pass has halted, or does in one of this state's properties.
  package func snapshot() throws -> Snapshot? {
    guard verdict.halted == nil else { return nil }
    do {
      return try source.snapshot(after: &step)
    } catch is KnownHalt {
      try endAtHalt()
      return nil
    }
  }

  /// Call this last, since it may disturb the source's state.
  package func finish() throws -> Verdict {
    verdict.stepCount = step.number
    try source.conclude(&verdict)
    return verdict
  }

  private func fold(until isDone: Visitor) throws {
    let source = source
    if phase == .atStart {
      phase = .running
      step.isInRange = range.side(ofStep: 0, at: nil) == .inside
      try source.start(&step, in: detail(ofStep: 1))
      if try deliver(&step, to: isDone) { return }
    }
    while phase == .running {
      // Past the range, only the last step's checkpoint is of interest, and no damage is.
      let isPastRange = outsideRange != .judged && range.ends(atStep: step.number)
      switch isPastRange ? try? source.advance() : try source.advance() {
      case .step(let time):
        if try takeStep(at: time, from: source), try deliver(&step, to: isDone) { return }
      case .checkpoint(let line):
        if var found = try divergence(atLine: line), try deliver(&found, to: isDone) { return }
      case nil: try end()
      }
    }
  }

  /// Returns false if the pass ends before it.
  @inline(__always)
  private func takeStep(at time: Timestamp?, from source: any StepSource) throws -> Bool {
    let side = range.side(ofStep: step.number &+ 1, at: time)
    if outsideRange != .judged {
      if side == .after {
        try end()
        return false
      }
      if !step.isInRange { source.forgetRuleUses() }
    }
    step.becomeNextAction()
    step.isInRange = side == .inside
    if side == .inside { verdict.countInRange &+= 1 }
    try source.take(&step, in: detail(ofStep: step.number))
    verdict.reducerNanoseconds &+= step.nanoseconds ?? 0
    return true
  }

  /// Steps that nobody is shown need no detail. One that halts is always shown.
  private func detail(ofStep number: Int) -> Detail {
    if number >= haltStep { return detailOfHalt }
    return step.isInRange || outsideRange == .lent ? detail : .failures
  }

  /// Returns whether the consumer is done.
  private func deliver(_ step: inout Step, to isDone: Visitor) throws -> Bool {
    if !step.failures.isEmpty, step.isInRange || outsideRange == .judged {
      verdict.count(failuresOf: step)
    }
    return try (step.isInRange || outsideRange == .lent) && isDone(&step)
  }

  /// The step to deliver for a checkpoint, if it is a failure.
  private func divergence(atLine line: Int) throws -> Step? {
    let isFailure = divergences == .failures && (step.isInRange || outsideRange == .judged)
    guard isFailure || (divergences != .unseen && verdict.caveats.isEmpty) else { return nil }
    switch try source.compareCheckpoint() {
    case .confirms:
      verdict.confirmedStep = step.number
    case .diverges(let diff) where isFailure:
      var found = Step(.divergence, number: step.number, diff: diff)
      (found.stamp.line, found.isInRange, found.failures) = (line, step.isInRange, [.divergence])
      return found
    case .diverges:
      verdict.caveats = [.divergence(step: step.number, line: line)]
    case .noNews:
      break
    }
    return nil
  }

  private func end() throws {
    phase = .ended
    try range.confirm(lastStep: step.number, in: source.fileName)
  }

  private func endAtHalt() throws {
    phase = .ended
    try source.markHalt(&step, in: detailOfHalt)
    verdict.count(failuresOf: step)
  }
}

extension Bisection {
  /// - Parameter command: How to run this command again, for suggestions; `nil` where there is none.
  package func write(with pen: Pen, command: String?) {
    guard let finding else { return writePass(with: pen, command: command) }
    finding.write(for: goal, with: pen)
    if let laterFinding {
      pen.line()
      pen.line(
        "Going on past the divergence, the replay finds this, which the app may not have met:")
      pen.line()
      laterFinding.write(for: goal, with: pen)
    }
    if !verdict.caveats.isEmpty { pen.line() }
    pen.write(verdict.caveats)
  }

  /// Says how much a pass proves. Only one that no caveat weakens gets a tick.
  private func writePass(with pen: Pen, command: String?) {
    func conclude(_ words: String, isProof: Bool = true) {
      let isWeakened = verdict.caveats.contains { $0.weakensRules || goal.isExpression }
      let isEarned = isProof && !isWeakened
      let end = isWeakened ? ", but:" : ""
      pen.line((isEarned ? "✓ " : "") + words + end, in: isEarned ? .green : .yellow)
      pen.write(verdict.caveats, indent: "  ")
      if isProof, let confirmation = verdict.confirmation { pen.line("  " + confirmation) }
    }
    let actions = counted(verdict.countInRange, "action")
    switch goal {
    case .rule(let name) where idleGuard != nil:
      conclude("\(name) never applied: none of \(actions) is one that it guards", isProof: false)
      idleGuard?.write(name: name, with: pen, command: command)
    case .anyFailure where verdict.isUnchecked:
      conclude("no crash in \(actions), and no rule to check", isProof: false)
      if let command { pen.line("  To look for something: \(command) --invariant EXPR") }
    case .anyFailure, .rule:
      conclude("no violation in \(actions)")
      if verdict.ruleUses.isEmpty { pen.line("  \(featureName) declares no invariants") }
      let rows = verdict.ruleUses.map {
        [$0.name, $0.count == 0 ? "never applied" : "applied " + counted($0.count, "time")]
      }
      pen.table(rows, indent: "  ")
    case .expression(let source):
      conclude("\(source) holds throughout \(actions)")
    case .sought(let source):
      conclude("\(source) is never true in \(actions)")
    case .breaking(let source) where wasEverTrue:
      conclude("none of \(actions) turns \(source) from true to false")
    case .breaking(let source):
      conclude("\(source) is never true in \(actions), so nothing breaks it", isProof: false)
    case .halt:
      conclude("no crash in \(actions)")
    }
  }
}

extension Bisection.IdleGuard {
  fileprivate func write(name: String, with pen: Pen, command: String?) {
    guard let step = firstBreak else {
      return pen.line("  Its condition was never seen to turn from true to false.")
    }
    pen.write("  Its condition first turned false at step \(step.number) (line \(step.line)), ")
    pen.write(spelled: step.call)
    pen.line(reason.map { ", because " + $0 } ?? "")
    guard let command else { return }
    pen.line(
      "  To see such a step in full: \(command) --breaks \(isAlsoProperty ? shellWord(name) : "EXPR")"
    )
  }
}

extension Bisection.Goal {
  /// An expression sees only what diffs do.
  fileprivate var isExpression: Bool {
    switch self {
    case .expression, .sought, .breaking: true
    case .anyFailure, .rule, .halt: false
    }
  }
}

extension Verdict {
  /// How far the app's own states bear the replay out; `nil` where a caveat says that they do not.
  fileprivate var confirmation: String? {
    if isRecorded { return "these are the states that the app recorded" }
    if caveats.contains(where: \.isDivergence) { return nil }
    return confirmedStep.map { "the app's own states agree up to step \($0)" }
      ?? "no checkpoint confirms that the app ran this way"
  }
}

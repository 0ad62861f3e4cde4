extension Exploration {
  package func write(with pen: Pen) {
    for failure in failures {
      failure.write(with: pen)
      pen.line()
    }
    let found = failures.isEmpty ? "no failure" : counted(failures.count, "failure")
    let isEarned = failures.isEmpty && coverage.isComplete
    pen.line(
      (isEarned ? "✓ " : "") + "\(found) in \(extent)",
      in: isEarned ? .green : failures.isEmpty ? .yellow : .red)
    for limit in limits { pen.line("  " + limit) }
  }

  /// Whatever narrows the claim, in words.
  package var limits: [String] {
    let words: [String?] = [
      coverage.hasHitMemoryLimit
        ? "the memory limit was reached, so the search went on at random" : nil,
      coverage.pendingLimit.map { "at most \($0) effects were pending at once" },
      unsentActions.isEmpty ? nil : "never sent: " + listed(unsentActions),
    ]
    return words.compactMap { $0 } + notes.map(\.description)
  }

  private var extent: String {
    let states = counted(coverage.stateCount, "state")
    guard !coverage.isComplete else {
      return "every one of \(states) that these \(counted(coverage.actionCount, "action")) reach"
    }
    let isDepthSound = coverage.depth > 0 && !notes.contains(where: \.spoilsCompleteness)
    return counted(stepCount, "step") + ": \(states) breadth first"
      + (isDepthSound ? ", with every sequence of up to \(counted(coverage.depth, "action"))" : "")
  }
}

extension Exploration.Failure {
  /// As `bisect` tells it, and then the way there.
  package func write(with pen: Pen) {
    finding.write(for: goal, with: pen)
    guard !steps.isEmpty else { return }
    pen.line()
    pen.write("The way there", in: .bold)
    pen.line(path.map { ", in \($0):" } ?? ":")
    for (number, step) in zip(1..., steps) {
      pen.write("  #\(number) ")
      pen.write(spelled: step.call)
      pen.line(step.origin == .invented ? "  ← invented" : "", in: .yellow)
    }
  }
}

extension Exploration.Note: CustomStringConvertible {
  package var description: String {
    switch self {
    case .narrowerThanApp(let file, let line, let action):
      "the declarations are narrower than the app: by them, \(action) cannot come at \(file):\(line)"
    case .unrecordable(let action):
      "\(action) was left out where no log could hold it; make what it carries Recordable"
    case .blindSpots(let paths):
      "states that differ only in a blind spot were taken for one: " + listed(paths)
    case .notRepeated(let failure, let action):
      "\(failure)\(action.map { " at " + $0 } ?? "") did not happen again in a fresh process; the reducer may keep a global, or "
        + "not be deterministic"
    case .avoided(let actions):
      "not sent everywhere, after crashing: " + listed(actions)
    case .fixedContexts:
      "each step had one time and one seed, a second after the step before"
    }
  }
}

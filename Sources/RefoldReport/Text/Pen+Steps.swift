extension Pen {
  private static let timeColumn: Int = 58
  /// ESC[1m and ESC[0m, which take no columns.
  private static let boldCodesLength: Int = 8

  /// A step with its changes and failures.
  package func write(_ step: Step) {
    guard step.kind != .divergence else {
      line(
        "✗ diverged after step \(step.number): the checkpoint on line \(step.line) differs",
        in: .red)
      line("  (replayed → recorded)", in: .faint)
      return writeWithoutFailures(step)
    }
    writeWithoutFailures(step)
    for failure in step.failures { write(failure) }
  }

  /// A step with only some changes.
  package func write(_ step: Step, changes: Changes, using arena: Arena) {
    writeHeading(of: step)
    writeTree(of: changes, using: arena)
    writeDoubt(of: step)
    for failure in step.failures { write(failure) }
  }

  func writeWithoutFailures(_ step: Step) {
    if step.kind != .divergence { writeHeading(of: step) }
    // Where a halt left no changes, there may have been some.
    guard !step.diff.changes.isEmpty || step.isCompletedAction else { return }
    if step.hasKnownState { writeTree(of: step.diff.changes, using: step.diff.arena) }
    writeDoubt(of: step)
    guard step.kind == .divergence,
      step.diff.before.steadyFingerprint == step.diff.after.steadyFingerprint
    else { return }
    line(
      "   Only dates or UUIDs differ: take them from an ActionContext, or list their paths in .ignoring."
    )
  }

  private func writeDoubt(of step: Step) {
    if let doubt = step.doubt {
      line((step.hasKnownState ? "   ! " : "   └─ ") + doubt.words, in: .yellow)
    }
  }

  /// `#5 updateAmount(12.5)     09:00:01.950   38 ns`
  package func writeHeading(of step: Step) {
    let start = output.count
    paint(.bold) {
      output.append("#")
      output.append(integer: step.number)
      output.append(" ")
      writeAction(of: step)
    }
    let nanoseconds = style.showsTimings ? step.nanoseconds : nil
    if step.time != nil || nanoseconds != nil {
      let width = output.scalarCount(from: start) - (style.usesColor ? Self.boldCodesLength : 0)
      output.append(UInt8(ascii: " "), times: max(0, Self.timeColumn - width))
      paint(.faint) {
        if let time = step.time {
          output.append("  ")
          output.append(timeOfDay: time)
        }
        if let nanoseconds { output.append(duration: nanoseconds, width: 8) }
      }
    }
    output.append("\n")
  }

  /// The last line of a blame.
  ///
  /// - Parameter followed: The path with ids in place of its indices.
  package func write(blameOf typed: String, followed: StatePath, count: Int, outOf total: Int) {
    let ids = followed.components.compactMap { if case .identity(let id) = $0 { id } else { nil } }
    let isFollowed = !ids.isEmpty && !typed.contains("id:")
    let path = typed + (isFollowed ? " (followed by id \(listed(ids)))" : "")
    line("\(count == 0 ? "none" : grouped(count)) of \(counted(total, "action")) changed \(path)")
  }

  package func writeAction(of step: Step) {
    guard let action = step.action else { return output.append("initial state") }
    output.append(action.name)
    guard let payload = action.payload else { return }
    let limit = style.isFull ? nil : 120
    guard action.hasArgumentList else {
      output.append("(")
      output.append(payload, using: step.diff.arena, limit: limit)
      return output.append(")")
    }
    output.append(
      arguments: action.arguments(in: step.diff.arena), using: step.diff.arena, limit: limit)
  }

  package func write(_ failure: Failure) {
    output.append("   ")
    line("✗ " + failure.summary, in: .red)
  }
}

extension Step.Doubt {
  var words: String {
    switch self {
    case .unknown: "changes unknown"
    case .cumulative: "these include the unknown changes before"
    case .overlapping: "another action was under way"
    }
  }
}

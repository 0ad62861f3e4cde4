extension Pen {
  private static let timeColumn: Int = 58
  private static let mostChanges: Int = 100

  /// A step with its changes and violations.
  package func write(_ step: Step) {
    write(step, changes: step.diff.changes, using: step.diff.arena)
  }

  /// A step with only some changes.
  package func write(_ step: Step, changes: Changes, using arena: Arena) {
    writeWithoutViolations(step, changes: changes, using: arena)
    guard step.hasViolations else { return }
    for violation in step.violations { write(violation) }
  }

  func writeWithoutViolations(_ step: Step, changes: Changes, using arena: Arena) {
    writeHeading(of: step)
    if step.action != nil, !step.isCrash { writeTree(of: changes, using: arena) }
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
    let isTimed =
      style.showsTimings && step.action != nil && !step.isCrash
    if step.time != nil || isTimed {
      let width = output.scalarCount(from: start) - (style.usesColor ? 8 : 0)
      output.append(UInt8(ascii: " "), times: max(0, Self.timeColumn - width))
      paint(.faint) {
        if let time = step.time {
          output.append("  ")
          output.append(timeOfDay: time)
        }
        if isTimed { output.append(duration: step.nanoseconds, width: 8) }
      }
    }
    output.append("\n")
  }

  /// The step during which the reducer has just trapped.
  package func write(crashAt step: Step) {
    var style = style
    style.showsTimings = false
    Pen(to: output, style: style).writeHeading(of: step)
    write(Violation(name: Violation.crash))
  }

  /// The last line of a blame.
  package func write(blameOf watcher: PathWatcher, count: Int, outOf total: Int) {
    let ids = watcher.followedIdentities.joined(separator: ", ")
    let path = watcher.text + (ids.isEmpty ? "" : " (followed by id \(ids))")
    line("\(count == 0 ? "none" : grouped(count)) of \(counted(total, "action")) changed \(path)")
  }

  package func writeAction(of step: Step) {
    guard let action = step.action else { return output.append("initial state") }
    output.append(action.name.text)
    guard let payload = action.payload else { return }
    let isRecord = !action.isCase && (payload.kind == .record || payload.kind == .object)
    output.append(
      arguments: payload, spreadingFields: isRecord, using: step.diff.arena,
      limit: style.isFull ? nil : 120)
  }

  package func write(_ violation: Violation) {
    output.append("   ")
    line("✗ " + violation.summary, in: .red)
  }

  package func write(_ divergence: Divergence, afterStep number: Int) {
    line(
      "✗ diverged after step \(number): the checkpoint on line \(divergence.line) differs", in: .red
    )
    line("  (replayed → recorded)", in: .faint)
    writeTree(of: divergence.diff.changes, using: divergence.diff.arena)
  }

  /// Changes a line each, as `diff` lists them.
  package func writeList(of diff: StateDiff) {
    if diff.changes.isEmpty { line("no differences") }
    for change in diff.changes {
      write(change, using: diff.arena)
      output.append("\n")
    }
  }

  func writeTree(of changes: Changes, using arena: Arena) {
    if changes.isEmpty { paint(.faint) { output.append("   └─ no change\n") } }
    // Only runs of changes under one field are cut, so that no field that changed goes unmentioned.
    var (runLength, hidden) = (0, 0)
    for index in changes.indices {
      let isLast = index == changes.count - 1
      let endsRun =
        isLast
        || (changes.count > Self.mostChanges
          && !changes[index].sharesRoot(with: changes[index + 1]))
      runLength = endsRun ? 0 : runLength + 1
      if runLength > Self.mostChanges, !style.isFull {
        hidden += 1
        continue
      }
      if hidden > 0 {
        line("   ├─ … \(counted(hidden, "more change")); --full shows them", in: .faint)
      }
      hidden = 0
      paint(.faint) { output.append(isLast ? "   └─ " : "   ├─ ") }
      write(changes[index], using: arena)
      output.append("\n")
    }
  }
}

extension Change {
  fileprivate func sharesRoot(with other: Change) -> Bool {
    guard case .field(let name) = path.first, case .field(let otherName) = other.path.first else {
      return true
    }
    return name == otherName
  }
}

extension Violation {
  /// `canSubmit violated: no source account`
  package var summary: String {
    let subject = name == Self.crash ? "the reducer crashed" : "\(name.string) violated"
    return name == Self.divergence
      ? "diverged from a checkpoint" : subject + (reason.map { ": " + $0 } ?? "")
  }
}

/// Lists of changes, in which a run of additions or removals takes one line.
extension Pen {
  /// Shorter runs are clearer a line each.
  private static let shortestRun: Int = 6
  private static let mostLinesUnderField: Int = 100

  /// Changes a line each, as `diff` lists them.
  package func writeList(of diff: StateDiff) {
    if diff.changes.isEmpty { line("no differences") }
    var rest = diff.changes
    while !rest.isEmpty {
      let run = firstRun(in: rest, using: diff.arena)
      writeLine(of: run, using: diff.arena)
      rest = rest.part(run.count...)
    }
  }

  func writeTree(of changes: Changes, using arena: Arena) {
    if changes.isEmpty { paint(.faint) { output.append("   └─ no change\n") } }
    // Only lines under one field are cut, so that no field that changed goes unmentioned.
    var linesUnderField = 0
    var hiddenCount = 0
    var rest = changes
    while !rest.isEmpty {
      let run = firstRun(in: rest, using: arena)
      rest = rest.part(run.count...)
      let endsField =
        rest.isEmpty
        || (changes.count > Self.mostLinesUnderField && run[0].rootName != rest[0].rootName)
      linesUnderField = endsField ? 0 : linesUnderField + 1
      if linesUnderField > Self.mostLinesUnderField, !style.isFull {
        hiddenCount += run.count
        continue
      }
      if hiddenCount > 0 {
        line("   ├─ … \(counted(hiddenCount, "more change")); --full shows them", in: .faint)
      }
      hiddenCount = 0
      paint(.faint) { rest.isEmpty ? output.append("   └─ ") : output.append("   ├─ ") }
      writeLine(of: run, using: arena)
    }
  }

  /// The changes that go on the next line.
  private func firstRun(in changes: Changes, using arena: Arena) -> Changes {
    guard changes.count >= Self.shortestRun, !style.isFull else { return changes.part(..<1) }
    var count = 1
    while count < changes.count, changes[count].continuesRun(of: changes[0], using: arena) {
      count += 1
    }
    return changes.part(..<(count >= Self.shortestRun ? count : 1))
  }

  private func writeLine(of run: Changes, using arena: Arena) {
    if run.count == 1 { write(run[0], using: arena) } else { write(run: run, using: arena) }
    output.append("\n")
  }

  /// `movies[20...39]: added 20: Movie(id: 21), Movie(id: 22), …`
  private func write(run: Changes, using arena: Arena) {
    let container = run[0].path.part(..<(run[0].path.count - 1))
    let indices = run.compactMap { $0.path.last?.index }
    // An array's removals come last first.
    let inOrder = indices.first ?? 0 > indices.last ?? 0 ? run.reversed() : Array(run)
    if !container.isEmpty || indices.isEmpty { write(path: container, using: arena) }
    if let first = indices.min(), let last = indices.max() {
      write(last - first + 1 == run.count ? "[\(first)...\(last)]" : "[\(first), …, \(last)]")
    }
    output.append(": ")
    paint(run[0].isAddition ? .green : .red) {
      write("\(run[0].isAddition ? "added" : "removed") \(grouped(run.count)): ")
      let end = output.count + (valueLimit ?? 0)
      for (index, change) in inOrder.enumerated() {
        if index > 0 { output.append(", ") }
        guard output.count < end else { return output.append("…") }
        if let step = change.path.last, step.index == nil, let key = step.key {
          output.append(key, using: arena, limit: 40)
          output.append(": ")
        }
        if let element = change.element { output.append(element, using: arena, limit: 60) }
      }
    }
  }
}

extension Change {
  fileprivate var isAddition: Bool { if case .add = operation { true } else { false } }

  /// What it adds to a collection, or removes from one.
  fileprivate var element: Value? {
    guard let last = path.last, last.name == nil else { return nil }
    switch operation {
    case .add(let value), .remove(let value): return value
    case .replace, .move: return nil
    }
  }

  fileprivate func continuesRun(of first: Change, using arena: Arena) -> Bool {
    guard element != nil, first.element != nil, isAddition == first.isAddition,
      path.count == first.path.count
    else { return false }
    return zip(path.dropLast(), first.path).allSatisfy { a, b in
      guard let key = a.key, let other = b.key else {
        return a.name == b.name && a.index == b.index
      }
      return Comparison.areSame(key, other, in: arena)
    }
  }
}

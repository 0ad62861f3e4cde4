extension Differ {
  /// Emits removals, then moves, then additions, then edits, so that every index but a move's is
  /// both the patch's and the one a person expects.
  func diffArrays(_ old: Elements, _ new: Elements, _ depth: WalkDepth) {
    let shorter = min(old.count, new.count)
    var start = 0
    while start < shorter, areSame(old[start], new[start], depth) { start += 1 }
    var tail = 0
    while start + tail < shorter,
      areSame(old[old.count - 1 - tail], new[new.count - 1 - tail], depth)
    {
      tail += 1
    }
    let before = old[start..<old.count - tail]
    let after = new[start..<new.count - tail]
    if before.isEmpty, after.isEmpty { return }

    let sources =
      matchByIdentity(before, after, depth)
      ?? EditSearch.sources(oldCount: before.count, newCount: after.count) {
        areSame(old[start + $0], new[start + $1], depth)
      }
    var isKept = [Bool](repeating: false, count: before.count)
    for case let source? in sources { isKept[source] = true }
    for offset in isKept.indices.reversed() where !isKept[offset] {
      record(.remove(old[start + offset]), at: .element(Position(start + offset)))
    }
    for move in Reordering.moves(toReach: sources, keeping: isKept) {
      let from = Position(start + move.oldIndex, inPatch: start + move.from)
      let to = Position(start + move.newIndex, inPatch: start + move.to)
      record(.move(from: from), at: .element(to))
    }
    for (index, source) in zip(after.indices, sources) where source == nil {
      record(.add(new[index]), at: .element(Position(index)))
    }
    for case (let index, let source?) in zip(after.indices, sources) {
      diff(old[start + source], new[index], at: .element(Position(index)), depth)
    }
  }

  /// For each new element, the offset of the old one with its id; `nil` unless ids are unique.
  private func matchByIdentity(_ old: Slice<Elements>, _ new: Slice<Elements>, _ depth: WalkDepth)
    -> [Int?]?
  {
    var sources = [Int?](repeating: nil, count: new.count)
    if old.isEmpty || new.isEmpty { return sources }
    guard let before = sortedIdentities(of: old, depth),
      let after = sortedIdentities(of: new, depth)
    else { return nil }
    var (i, j) = (0, 0)
    while i < before.count, j < after.count {
      let order = Comparison.order(before[i].id, after[j].id, in: arena, depth: depth)
      if order == 0 { sources[after[j].offset] = before[i].offset }
      if order <= 0 { i += 1 }
      if order >= 0 { j += 1 }
    }
    return sources
  }

  private func sortedIdentities(of elements: Slice<Elements>, _ depth: WalkDepth)
    -> [(id: Value, offset: Int)]?
  {
    var identities: [(id: Value, offset: Int)] = []
    identities.reserveCapacity(elements.count)
    for element in elements {
      guard let id = element.identity(in: arena) else { return nil }
      identities.append((id, identities.count))
    }
    // Any sort compares each pair that ends up side by side, so it meets every duplicate.
    var areUnique = true
    identities.sort { a, b in
      let order = Comparison.order(a.id, b.id, in: arena, depth: depth)
      if order == 0 { areUnique = false }
      return order < 0
    }
    return areUnique ? identities : nil
  }
}

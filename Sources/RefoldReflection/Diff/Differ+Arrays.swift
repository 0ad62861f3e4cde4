/// Arrays and ordered dictionaries.
extension Differ {
  /// One side's elements.
  private struct Row {
    let collection: Value
    let entries: (keys: Elements, values: Elements)

    var count: Int { entries.values.count }
    var hasKeys: Bool { collection.kind.hasKeys }

    subscript(index: Int) -> Value { entries.values[index] }

    func identity(_ index: Int, in arena: Arena) -> Value? {
      collection.identity(ofElement: index, among: entries, in: arena)
    }

    func step(to index: Int, inPatch patchIndex: Int) -> PathStep {
      guard hasKeys else { return .element(Position(index, inPatch: patchIndex)) }
      return collection.layout.isIndexedByPosition
        ? .pairByPosition(key: entries.keys[index], index: index)
        : .pair(key: entries.keys[index], rank: patchIndex)
    }
  }

  /// Emits removals, then moves, then additions, then edits, so that every index but a move's is
  /// both the patch's and the one a person expects.
  func diffOrdered(_ oldCollection: Value, _ newCollection: Value) {
    let old = Row(collection: oldCollection, entries: oldCollection.entries(in: arena))
    let new = Row(collection: newCollection, entries: newCollection.entries(in: arena))
    let shorter = min(old.count, new.count)
    let untouched = Elements.untouchedEnds(of: old.entries, in: new.entries)
    var start = untouched.start
    while start < shorter, correspond(old, start, new, start) { start += 1 }
    var tail = min(shorter - start, untouched.end)
    while start + tail < shorter,
      correspond(old, old.count - 1 - tail, new, new.count - 1 - tail)
    {
      tail += 1
    }
    let (before, after) = (start..<old.count - tail, start..<new.count - tail)
    if !before.isEmpty || !after.isEmpty { diff(before, of: old, after, of: new) }
    guard followsReferences, newCollection.holdsReference else { return }
    for index in 0..<start { diff(index, of: old, index, of: new) }
    for (source, index) in zip(before.upperBound..., after.upperBound..<new.count) {
      diff(source, of: old, index, of: new)
    }
  }

  private func diff(
    _ before: Range<Int>, of old: Row, _ after: Range<Int>, of new: Row
  ) {
    let start = before.lowerBound
    // The commonest step of all edits one element, and needs no search.
    if before.count == 1, after.count == 1, let oldID = old.identity(start, in: arena),
      let newID = new.identity(start, in: arena), areSame(oldID, newID)
    {
      return diff(start, of: old, start, of: new)
    }
    let sources = sources(before, of: old, after, of: new)
    var isKept = [Bool](repeating: false, count: before.count)
    for case let source? in sources { isKept[source] = true }
    for index in before.reversed() where !isKept[index - start] {
      record(.remove(old[index]), at: old.step(to: index, inPatch: index))
    }
    for move in Reordering.moves(toReach: sources, keeping: isKept) {
      let from = Position(start + move.oldIndex, inPatch: start + move.from)
      let (index, patchIndex) = (start + move.newIndex, start + move.to)
      let step =
        new.collection.layout.isIndexedByPosition
        ? .element(Position(index, inPatch: patchIndex)) : new.step(to: index, inPatch: patchIndex)
      record(.move(from: from, to: index), at: step)
    }
    for (index, source) in zip(after, sources) where source == nil {
      record(.add(new[index]), at: new.step(to: index, inPatch: index))
    }
    for case (let index, let source?) in zip(after, sources) {
      diff(start + source, of: old, index, of: new)
    }
  }

  private func diff(_ source: Int, of old: Row, _ index: Int, of new: Row) {
    let step = new.step(to: index, inPatch: index)
    guard new.hasKeys else { return diff(old[source], new[index], at: step) }
    within(step) { diff(old[source], new[index], at: .pairValue) }
  }

  private func correspond(_ old: Row, _ source: Int, _ new: Row, _ index: Int)
    -> Bool
  {
    correspond(old[source], new[index])
      && (!new.hasKeys || areSame(old.entries.keys[source], new.entries.keys[index]))
  }

  /// For each new element, the offset of the old one that it is, or is an edit of.
  private func sources(
    _ before: Range<Int>, of old: Row, _ after: Range<Int>, of new: Row
  ) -> [Int?] {
    var sources = [Int?](repeating: nil, count: after.count)
    if before.isEmpty || after.isEmpty { return sources }
    guard let oldIDs = sortedIdentities(before, of: old),
      let newIDs = sortedIdentities(after, of: new)
    else { return sourcesByEdits(before, of: old, after, of: new) }
    var (i, j) = (0, 0)
    while i < oldIDs.count, j < newIDs.count {
      let order = Comparison.order(oldIDs[i].id, newIDs[j].id, in: arena)
      if order == 0 { sources[newIDs[j].offset] = oldIDs[i].offset }
      if order <= 0 { i += 1 }
      if order >= 0 { j += 1 }
    }
    return sources
  }

  private func sourcesByEdits(
    _ before: Range<Int>, of old: Row, _ after: Range<Int>, of new: Row
  ) -> [Int?] {
    let start = before.lowerBound
    let sources = EditSearch.sources(oldCount: before.count, newCount: after.count) {
      correspond(old, start + $0, new, start + $1)
    }
    guard new.hasKeys else { return sources }
    // An edit cannot change an entry's key.
    return zip(sources, after).map { source, index in
      source.flatMap {
        areSame(old.entries.keys[start + $0], new.entries.keys[index]) ? $0 : nil
      }
    }
  }

  /// `nil` unless every element has an id of its own.
  private func sortedIdentities(_ range: Range<Int>, of row: Row)
    -> [(id: Value, offset: Int)]?
  {
    var identities: [(id: Value, offset: Int)] = []
    identities.reserveCapacity(range.count)
    for index in range {
      guard let id = row.identity(index, in: arena) else {
        return nil
      }
      identities.append((id, identities.count))
    }
    // Any sort compares each pair that ends up side by side, so it meets every duplicate.
    var areUnique = true
    identities.sort { a, b in
      let order = Comparison.order(a.id, b.id, in: arena)
      if order == 0 { areUnique = false }
      return order < 0
    }
    return areUnique ? identities : nil
  }
}

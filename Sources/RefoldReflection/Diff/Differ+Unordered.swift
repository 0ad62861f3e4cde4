/// Sets and dictionaries.
extension Differ {
  private typealias Entry = (key: Value, value: Value)

  private struct Difference {
    var key: Value
    var old: Value?
    var new: Value?
  }

  func diffUnordered(_ old: Value, _ new: Value) {
    let before = old.entries(in: arena)
    let isSet = old.kind == .set
    var (removed, added) = unmatchedEntries(before, new.entries(in: arena), isSet: isSet)
    if isSet, followsReferences { dropRenamedReferences(&removed, &added) }
    let differences = merge(removed, added, isSet: isSet)
    if differences.isEmpty { return }
    if old.layout.hasPlainKeys {
      // Removals come first, for readers that take two spellings of an accent for one key.
      for difference in differences.filter({ $0.new == nil })
        + differences.filter({ $0.new != nil })
      {
        emit(difference, at: .key(difference.key))
      }
      return
    }
    guard let ranks = ranks(of: differences, among: before.keys) else {
      // Keys that look alike, such as objects hashed by identity, give entries no place to name.
      if !areSame(old, new) { record(.replace(old, with: new)) }
      return
    }
    var shift = 0
    for (difference, oldRank) in zip(differences, ranks) {
      let rank = oldRank + shift
      emit(
        difference, at: isSet ? .member(rank: rank) : .pair(key: difference.key, rank: rank))
      shift += (difference.new == nil ? 0 : 1) - (difference.old == nil ? 0 : 1)
    }
  }

  private func emit(_ difference: Difference, at step: PathStep) {
    if let old = difference.old, let new = difference.new {
      guard case .pair = step else { return diff(old, new, at: step) }
      within(step) { diff(old, new, at: .pairValue) }
    } else if let old = difference.old {
      record(.remove(old), at: step)
    } else if let new = difference.new {
      record(.add(new), at: step)
    }
  }

  /// A member that is the same object has not come or gone, though the reference to it has a new name.
  private func dropRenamedReferences(
    _ removed: inout [Entry], _ added: inout [Entry]
  ) {
    func address(_ entry: Entry) -> Int? { entry.key.unwrapped(in: arena)?.object?.address }
    func isReference(_ entry: Entry) -> Bool { entry.key.unwrapped(in: arena)?.kind == .reference }
    let old = Dictionary(removed.compactMap { entry in address(entry).map { ($0, entry) } }) { $1 }
    var staying: Set<Int?> = []
    for entry in added {
      guard let earlier = address(entry).flatMap({ old[$0] }),
        isReference(entry) || isReference(earlier)
      else { continue }
      staying.insert(address(entry))
      diff(earlier.key, entry.key, at: .member(rank: 0))
    }
    removed.removeAll { staying.contains(address($0)) }
    added.removeAll { staying.contains(address($0)) }
  }

  /// Drops what is plainly the same. A mutated copy keeps most of its storage order, so this
  /// leaves little to sort.
  private func unmatchedEntries(
    _ old: (keys: Elements, values: Elements), _ new: (keys: Elements, values: Elements),
    isSet: Bool
  ) -> (old: [Entry], new: [Entry]) {
    var unmatched: (old: [Entry], new: [Entry]) = ([], [])
    let untouched = Elements.untouchedEnds(of: old, in: new)
    let ends = (old: old.keys.count - untouched.end, new: new.keys.count - untouched.end)
    func keysMatch(_ i: Int, _ j: Int) -> Bool {
      i < ends.old && j < ends.new && areSame(old.keys[i], new.keys[j])
    }
    var (i, j) = (untouched.start, untouched.start)
    while i < ends.old || j < ends.new {
      let isAligned = keysMatch(i, j)
      if isAligned, isSettled(old.values[i], new.values[j]) {
        i += 1
        j += 1
        continue
      }
      let wasInserted = !isAligned && keysMatch(i, j + 1)
      let wasRemoved = !isAligned && !wasInserted && keysMatch(i + 1, j)
      if !wasInserted, i < ends.old {
        unmatched.old.append((old.keys[i], old.values[i]))
        i += 1
      }
      if !wasRemoved, j < ends.new {
        unmatched.new.append((new.keys[j], new.values[j]))
        j += 1
      }
    }
    return unmatched
  }

  /// The entries that differ, in the order of their keys.
  private func merge(_ old: [Entry], _ new: [Entry], isSet: Bool)
    -> [Difference]
  {
    let old = old.sorted { order($0.key, $1.key) < 0 }
    let new = new.sorted { order($0.key, $1.key) < 0 }
    var differences: [Difference] = []
    var (i, j) = (0, 0)
    while i < old.count || j < new.count {
      let order = i == old.count ? 1 : j == new.count ? -1 : order(old[i].key, new[j].key)
      if order != 0 || !(isSet || isSettled(old[i].value, new[j].value)) {
        differences.append(
          Difference(
            key: order <= 0 ? old[i].key : new[j].key, old: order <= 0 ? old[i].value : nil,
            new: order >= 0 ? new[j].value : nil))
      }
      if order <= 0 { i += 1 }
      if order >= 0 { j += 1 }
    }
    return differences
  }

  /// How many old keys sort before each difference; `nil` if a changed key is not unique.
  private func ranks(of differences: [Difference], among keys: Elements)
    -> [Int]?
  {
    for (first, second) in zip(differences, differences.dropFirst())
    where areSame(first.key, second.key) {
      return nil
    }
    var justBefore = [Int](repeating: 0, count: differences.count + 1)
    var twins = [Int](repeating: 0, count: differences.count)
    for key in keys {
      let next = differences.partitionPoint { order($0.key, key) <= 0 }
      justBefore[next] += 1
      if next > 0, areSame(differences[next - 1].key, key) { twins[next - 1] += 1 }
    }
    guard zip(differences, twins).allSatisfy({ $1 == ($0.old == nil ? 0 : 1) }) else { return nil }
    var rank = 0
    return differences.indices.map {
      rank += justBefore[$0]
      return rank
    }
  }

  private func order(_ a: Value, _ b: Value) -> Int {
    Comparison.order(a, b, in: arena)
  }
}

/// Finds the changes between two captured values.
///
/// The changes point into both values and into the differ's arena, until `reset()`.
package final class Differ {
  package let arena: Arena = Arena()
  @exclusivity(unchecked) private var found: PlainList<Change> = PlainList()
  @exclusivity(unchecked) private var path: PlainList<PathStep> = PlainList()

  /// Whether objects are compared as a person sees them, and not as a patch must.
  @exclusivity(unchecked) private(set) var followsReferences: Bool = false
  var compared: Set<ObjectPair> = []
  var postponed: [PostponedPair] = []

  /// Whether a value that has another layout now is replaced whole, as a log needs, and not field by field.
  private let replacesUnlike: Bool

  package init(replacesUnlike: Bool = false) {
    self.replacesUnlike = replacesUnlike
  }

  package var changes: Changes { found.elements }

  var currentPath: BorrowedArray<PathStep> { arena.list(count: path.count) { path[$0] } }

  package func reset() {
    found.truncate(to: 0)
    arena.reset()
  }

  /// Adds the operations of a patch that turns the old value's JSON form into the new one's.
  package func addChanges(from old: Value, to new: Value) {
    diff(old, new)
  }

  package func addChanges(from old: Value, to new: Value, under name: Name) {
    diff(old, new, at: .field(name))
  }

  /// Adds what a person would call the changes of a value, or of one part that either side may lack.
  ///
  /// They differ from a patch's only where objects are shared.
  package func addShownChanges(from old: Value?, to new: Value?, at place: [PathStep] = []) {
    followsReferences = true
    defer { followsReferences = false }
    at(place) {
      switch (old, new) {
      case (let old?, let new?): diff(old, new)
      case (let old?, nil): record(.remove(old))
      case (nil, let new?): record(.add(new))
      case (nil, nil): break
      }
    }
    diffPostponedPairs()
  }

  /// Runs `body` at a path from the root.
  @inline(__always)
  func at(_ place: some Sequence<PathStep>, _ body: () -> Void) {
    for step in place { path.append(step) }
    body()
    path.truncate(to: 0)
  }

  package func removeChanges(where isUnwanted: (Change) -> Bool) {
    let wanted = changes.filter { !isUnwanted($0) }
    found.truncate(to: 0)
    for change in wanted { found.append(change) }
  }

  @inline(__always)
  func diff(_ old: Value, _ new: Value, at step: PathStep) {
    if old.layout == new.layout, old.hasSameBytes(as: new) { return }
    path.append(step)
    diff(old, new)
    path.truncate(to: path.count &- 1)
  }

  func record(_ operation: Change.Operation, at step: PathStep) {
    within(step) { record(operation) }
  }

  func within(_ step: PathStep, _ body: () -> Void) {
    path.append(step)
    body()
    path.truncate(to: path.count &- 1)
  }

  func record(_ operation: Change.Operation) {
    found.append(Change(operation: operation, path: currentPath))
  }

  func areSame(_ old: Value, _ new: Value) -> Bool {
    Comparison.areSame(old, new, in: arena)
  }

  private func diff(_ old: Value, _ new: Value) {
    if old.needsFreshStack { return Stack.onFresh { diff(old, new) } }
    if followsReferences, diffObjects(old, new) { return }
    diffContents(old, new)
  }

  func diffContents(_ old: Value, _ new: Value) {
    guard old.layout == new.layout else { return diffUnlike(old, new) }
    switch old.kind {
    case .record, .object:
      // What is written as one word changes as one.
      guard old.layout.details.notation == nil else { break }
      for (index, field) in old.layout.fields.enumerated() {
        diff(old.field(index), new.field(index), at: .field(field.name))
      }
      return
    case .optional:
      if let before = old.wrapped, let after = new.wrapped, !before.endsInNil, !after.endsInNil {
        return diff(before, after)
      }
    case .enumeration:
      if old.tag == new.tag, let before = old.payload(in: arena), let after = new.payload(in: arena)
      {
        return diff(before, after, at: .field(old.caseName))
      }
    case .dynamic:
      let (before, after) = (old.opened(in: arena), new.opened(in: arena))
      let isAlike = before.layout == after.layout || before.layout.isRecord(like: after.layout)
      if isAlike, before.kind != .reference {
        return diff(before, after, at: .opened)
      }
    case .array, .orderedDictionary:
      return diffOrdered(old, new)
    case .set, .dictionary:
      return diffUnordered(old, new)
    case .leaf, .reference, .opaque, .mirrored, .unreadable:
      break
    }
    if !areSame(old, new) { record(.replace(old, with: new)) }
  }

  /// Values of two layouts.
  private func diffUnlike(_ old: Value, _ new: Value) {
    guard !replacesUnlike, old.layout.isRecord(like: new.layout) else {
      return record(.replace(old, with: new))
    }
    var unmatched = Dictionary(uniqueKeysWithValues: zip(old.layout.fields.map(\.name), 0...))
    for (index, field) in new.layout.fields.enumerated() {
      if let oldIndex = unmatched.removeValue(forKey: field.name) {
        diff(old.field(oldIndex), new.field(index), at: .field(field.name))
      } else {
        record(.add(new.field(index)), at: .field(field.name))
      }
    }
    for index in unmatched.values.sorted() {
      record(.remove(old.field(index)), at: .field(old.layout.fields[index].name))
    }
  }
}

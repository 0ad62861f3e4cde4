/// Following references.
///
/// A patch works on the JSON form, where a shared object is written once. That form shifts when
/// nothing else does: an insertion renames the references to every later element. A person wants
/// each object compared with its own earlier self, once, wherever either is written.
extension Differ {
  struct ObjectPair: Hashable {
    let old: Int
    let new: Int
  }

  /// A reference whose object is compared only if no other path turns out to do that.
  struct PostponedPair {
    let old: CapturedObject
    let new: CapturedObject
    let path: BorrowedArray<PathStep>
  }

  /// Whether two values are the same, wherever the objects in them are shown.
  package static func areAlike(_ a: Value, _ b: Value, in arena: Arena) -> Bool {
    guard a.holdsReference || b.holdsReference else { return Comparison.areSame(a, b, in: arena) }
    let differ = Differ()
    differ.addShownChanges(from: a, to: b)
    return differ.changes.isEmpty
  }

  /// Whether two elements are the same one, if not that nothing in them has changed.
  func correspond(_ old: Value, _ new: Value) -> Bool {
    (followsReferences ? areOneObject(old, new) : nil) ?? areSame(old, new)
  }

  /// Whether two values need no further look.
  func isSettled(_ old: Value, _ new: Value) -> Bool {
    !(followsReferences && new.holdsReference) && areSame(old, new)
  }

  /// `nil` where addresses say nothing, as of two objects that are each shown in place.
  func areOneObject(_ old: Value, _ new: Value) -> Bool? {
    guard let before = old.unwrapped(in: arena), let after = new.unwrapped(in: arena),
      let first = before.object, let second = after.object
    else { return nil }
    if first.address == second.address { return true }
    return before.kind == .reference || after.kind == .reference ? false : nil
  }

  /// Returns false if the two are to be compared as any other values are.
  func diffObjects(_ old: Value, _ new: Value) -> Bool {
    let (before, after) = (opened(old), opened(new))
    guard let first = before.object, let second = after.object else { return false }
    let isOneObject = first.address == second.address
    switch (before.kind == .reference, after.kind == .reference) {
    case (let wasReference, true) where isOneObject || (wasReference && before.tag == after.tag):
      if after.enclosingDistance == nil { postpone(first, second) }
    case (_, true):
      record(.replace(old, with: new))
    case (true, false) where !isOneObject:
      record(.replace(old, with: new))
    default:
      diff(first, second)
    }
    return true
  }

  func diffPostponedPairs() {
    var index = 0
    while index < postponed.count {
      let pair = postponed[index]
      at(pair.path) { diff(pair.old, pair.new) }
      index += 1
    }
    postponed = []
    compared = []
  }

  private func opened(_ value: Value) -> Value {
    value.kind == .dynamic ? opened(value.opened(in: arena)) : value
  }

  private func postpone(_ old: CapturedObject, _ new: CapturedObject) {
    guard !compared.contains(ObjectPair(old: old.address, new: new.address)) else { return }
    postponed.append(PostponedPair(old: old, new: new, path: currentPath))
  }

  private func diff(_ old: CapturedObject, _ new: CapturedObject) {
    guard compared.insert(ObjectPair(old: old.address, new: new.address)).inserted else { return }
    diffContents(old.value, new.value)
  }
}

/// The changes from one snapshot to another.
package struct StateDiff {
  package var before: Snapshot
  package var after: Snapshot
  /// The state's changes, then the properties', whose paths start with their names.
  package private(set) var changes: Changes = Changes()
  /// What turns the old state's JSON into the new one's. Unless objects are shared, it is the
  /// state's changes.
  package private(set) var patch: Changes = Changes()
  package private(set) var propertyChanges: Changes = Changes()
  /// While this has an arena, each new state is added to that, and so outlasts its step.
  package var keeper: StateKeeper?
  /// For what reading the changes needs to make.
  package private(set) var arena: Arena
  /// Owns the changes. It is reused only while nothing else holds this diff.
  private var differ: Differ = Differ()

  package init(from before: Snapshot, to after: Snapshot) {
    self.before = before
    self.after = after
    self.arena = differ.arena
    findChanges()
  }

  /// The paths that changed, once each, with `[*]` for their indices and keys.
  package var generalizedPaths: [StatePath] {
    var seen: Set<StatePath> = []
    return changes.map { $0.statePath(using: arena).generalized }.filter {
      seen.insert($0).inserted
    }
  }

  package mutating func forgetChanges() {
    changes = Changes()
    patch = Changes()
    propertyChanges = Changes()
    guard !isKnownUniquelyReferenced(&differ) else { return differ.reset() }
    differ = Differ()
    arena = differ.arena
  }

  /// Lets go of both states.
  package mutating func forgetStates() {
    before.empty()
    after.empty()
  }

  /// Makes the new state the old one, and the old one room for the next.
  package mutating func swapSides() {
    swap(&before, &after)
  }

  /// Takes changes that are known already. `add` gives the state's first, and returns how many those are.
  package mutating func takeChanges(from add: (Differ) throws -> Int) rethrows {
    let stateEnd = try add(differ)
    changes = differ.changes
    patch = changes.part(..<stateEnd)
    propertyChanges = changes.part(stateEnd...)
  }

  /// Adds to those the changes of the properties from this place on.
  package mutating func addChanges(ofPropertiesFrom first: Int) {
    let stateEnd = patch.count
    for (old, new) in zip(before.properties, after.properties).dropFirst(first) {
      differ.addChanges(from: old.value, to: new.value, under: new.name)
    }
    takeChanges { _ in stateEnd }
  }

  package mutating func findChanges() {
    differ.addChanges(from: before.state, to: after.state)
    let patchEnd = differ.changes.count
    if patchEnd > 0, before.arena.holdsSharedObject || after.arena.holdsSharedObject {
      differ.addShownChanges(from: before.state, to: after.state)
    }
    let stateEnd = differ.changes.count
    for (old, new) in zip(before.properties, after.properties) {
      differ.addChanges(from: old.value, to: new.value, under: new.name)
    }
    // If only the sharing has changed, the patch is all that there is to show.
    changes = differ.changes.part((stateEnd > patchEnd ? patchEnd : 0)...)
    patch = differ.changes.part(..<patchEnd)
    propertyChanges = differ.changes.part(stateEnd...)
  }
}

/// Lets the consumer of a pass say, at any time, where the next states are to go.
package final class StateKeeper {
  @exclusivity(unchecked) private var chosen: Arena?

  package init() {}

  package var arena: Unretained<Arena>? { chosen.map(Unretained.init) }

  package func choose(_ arena: Arena?) {
    chosen = arena
  }
}

/// A state and its properties at one step, safe from whatever the reducer does next.
@MainActor
package final class Snapshot {
  package let arena: Arena = Arena()
  @exclusivity(unchecked) package private(set) var state: Value
  /// In the order of the feature's properties.
  @exclusivity(unchecked) package private(set) var properties: [Value] = []
  /// Set once something other than the fold may look at it, after which it is never reused.
  @exclusivity(unchecked) var isKept: Bool = false

  /// An empty snapshot, to be filled by `capture`.
  init() {
    state = arena.make(.of(Void.self)) { _ in }
  }

  /// The state that a state file holds.
  package convenience init(of feature: AnyFeature, inFile document: JSONDocument) throws {
    self.init()
    let owner = Arena()
    let state = owner.store(try feature.state(inFile: document), as: try feature.stateLayout())
    try capture(state, properties: feature.properties, after: nil)
    withExtendedLifetime(owner) {}
  }

  func capture(_ live: Value, properties declared: [AnyFeature.Property], after previous: Value?)
    throws
  {
    arena.reset()
    state = try arena.captured(live, after: previous)
    if properties.count != declared.count { properties = declared.map { _ in state } }
    for index in declared.indices {
      properties[index] = try declared[index].reading.captured(from: live.address, in: arena)
    }
  }
}

/// The changes from one snapshot to another. They are valid while this object is.
@MainActor
package final class StateDiff {
  @exclusivity(unchecked) package internal(set) var before: Snapshot
  @exclusivity(unchecked) package internal(set) var after: Snapshot
  @exclusivity(unchecked) package private(set) var changedProperties: [Int] = []
  @exclusivity(unchecked) private var stateChangeCount: Int = 0
  package let arena: Arena
  private let differ: Differ = Differ()

  init(unfilledFrom before: Snapshot, to after: Snapshot) {
    self.before = before
    self.after = after
    self.arena = differ.arena
  }

  package convenience init(from before: Snapshot, to after: Snapshot, of feature: AnyFeature) {
    self.init(unfilledFrom: before, to: after)
    findChanges(properties: feature.properties)
  }

  /// The state's changes, then the properties', whose paths start with their names.
  package var changes: Changes { differ.changes }
  package var stateChanges: Changes { Changes(rebasing: differ.changes[..<stateChangeCount]) }

  func reset() {
    differ.reset()
    stateChangeCount = 0
    if !changedProperties.isEmpty { changedProperties.removeAll(keepingCapacity: true) }
  }

  /// The new state becomes the old one, and `live` the new.
  func moveOn(to live: Value, properties: [AnyFeature.Property]) throws {
    if before.isKept { before = Snapshot() }
    swap(&before, &after)
    let previous = before.state
    try withoutRetaining(.passUnretained(after)) {
      try $0.capture(live, properties: properties, after: previous)
    }
  }

  func findChanges(properties: [AnyFeature.Property]) {
    differ.addChanges(from: before.state, to: after.state)
    stateChangeCount = differ.changes.count
    for index in properties.indices {
      let count = differ.changes.count
      let name = properties[index].name
      differ.addChanges(from: before.properties[index], to: after.properties[index], under: name)
      if differ.changes.count > count { changedProperties.append(index) }
    }
  }
}

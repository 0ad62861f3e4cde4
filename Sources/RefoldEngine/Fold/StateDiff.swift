/// The changes from one snapshot to another. They are valid while this object is.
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
  package var stateChanges: Changes { differ.changes.part(..<stateChangeCount) }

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
    try Unretained(after).use {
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

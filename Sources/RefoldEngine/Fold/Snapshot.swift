/// A state and its properties at one step, safe from whatever the reducer does next.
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
      properties[index] = try declared[index].getter.captured(from: live.slot, in: arena)
    }
  }
}

extension Log {
  /// The names that may follow a path and a dot, or with no path, begin one.
  ///
  /// - Parameter snapshot: Tells what the types alone do not, such as what a wrapper holds.
  package func partNames(after parent: String?, in snapshot: Snapshot) throws -> [String] {
    let reader = try PathReader(parent.map(StatePath.init(parsing:)) ?? StatePath(), in: self)
    let arena = Arena()
    let layout = try reader.value(in: snapshot, using: arena)?.resolved(in: arena)?.layout
    let names = ((layout ?? reader.layout)?.unwrapped.partNames ?? [])
    return names + (parent == nil ? properties.map(\.name.string) : [])
  }
}

/// The parts of a value that its layout leaves out.
package struct Exclusions: Hashable, Sendable {
  private var children: [StatePath.Component: Exclusions] = [:]
  /// Whether the value at this very place is left out.
  private(set) var isLeftOut: Bool = false
  /// Whether every `Date` and `UUID` in it is left out, as the values that a reducer makes afresh.
  package var leavesOutFreshValues: Bool = false

  /// - Parameter paths: Made of names and `[*]`.
  package init(_ paths: [StatePath] = []) {
    for path in paths { leaveOut(path.components[...]) }
  }

  subscript(name: String) -> Exclusions? { below(.name(name)) }

  var inEveryElement: Exclusions? { below(.every) }

  /// A path cannot name a part of a key.
  var inKeys: Exclusions? { below(nil) }

  private func below(_ component: StatePath.Component?) -> Exclusions? {
    let named = component.flatMap { children[$0] }
    guard leavesOutFreshValues else { return named }
    var inherited = named ?? Exclusions()
    inherited.leavesOutFreshValues = true
    return inherited
  }

  private mutating func leaveOut(_ path: ArraySlice<StatePath.Component>) {
    guard let first = path.first else {
      isLeftOut = true
      return
    }
    children[first, default: Exclusions()].leaveOut(path.dropFirst())
  }
}

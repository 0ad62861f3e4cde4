/// What a feature says about how its values are read: the parts to leave out, and elements' ids.
package struct LayoutOptions: Hashable, @unchecked Sendable {
  package enum Purpose: Hashable {
    case showing
    /// As diffs see it, with what rebuilding needs besides.
    case recordingState
    /// As for a state, but a custom mirror hides nothing.
    case recordingAction
  }

  package var purpose: Purpose = .showing
  /// Whether other threads are at work, as in the app, so that only some objects of a state are safe to read.
  package var isInApp: Bool = false
  /// Reads enums as is done where the runtime's own records cannot be trusted.
  package var usesMirrorAlone: Bool = false
  private var children: [StatePath.Component: LayoutOptions] = [:]
  /// Whether the value at this very place is left out.
  package private(set) var isLeftOut: Bool = false
  /// Whether every `Date` and `UUID` in it is left out, as the values that a reducer makes afresh.
  package var leavesOutFreshValues: Bool = false
  /// Each gives the id of its root type, wherever that is.
  package var idKeyPaths: [AnyKeyPath] = []

  /// - Parameter paths: Made of names and `[*]`.
  package init(leavingOut paths: [StatePath] = []) {
    leaveOut(paths)
  }

  package init(for purpose: Purpose) {
    self.purpose = purpose
  }

  package mutating func leaveOut(_ paths: [StatePath]) {
    for path in paths { leaveOut(path.components[...]) }
  }

  package subscript(name: String) -> LayoutOptions? { below(.name(name)) }

  package var inEveryElement: LayoutOptions? { below(.every) }

  /// A path cannot name a part of a key.
  var inKeys: LayoutOptions? { below(nil) }

  /// Whether a generalized path is at or under one that is left out.
  package func leavesOut(_ path: StatePath) -> Bool {
    isLeftOut
      || path.components.first.flatMap { children[$0] }?.leavesOut(path.droppingFirst()) == true
  }

  func mentions(_ name: String) -> Bool { children[.name(name)] != nil }

  private func below(_ component: StatePath.Component?) -> LayoutOptions? {
    let named = component.flatMap { children[$0] }
    var inherited = self
    inherited.children = named?.children ?? [:]
    inherited.isLeftOut = named?.isLeftOut ?? false
    return inherited == LayoutOptions() ? nil : inherited
  }

  private mutating func leaveOut(_ path: ArraySlice<StatePath.Component>) {
    guard let first = path.first else {
      isLeftOut = true
      return
    }
    children[first, default: LayoutOptions()].leaveOut(path.dropFirst())
  }
}

extension LayoutOptions? {
  var isRecording: Bool { (self?.purpose ?? .showing) != .showing }
  /// In the app, a part that is left out keeps its place, for a marker.
  var dropsPart: Bool { self?.isLeftOut == true && self?.isInApp != true }
  var usesMirrorAlone: Bool { self?.usesMirrorAlone == true || !RuntimeCheck.agreesWithMirror }
}

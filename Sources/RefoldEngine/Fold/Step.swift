import RefoldDiff

/// A rule that did not hold.
package struct Violation {
  package static let crash: Name = Name("crash")
  package static let divergence: Name = Name("divergence")

  package let name: Name
  package var reason: String?
  /// Its place among the feature's invariants, if it is one of them.
  package var invariant: Int?

  package init(name: Name, reason: String? = nil, invariant: Int? = nil) {
    self.name = name
    self.reason = reason
    self.invariant = invariant
  }
}

/// One action and what it did. A fold reuses its step, unless told to keep it.
@MainActor
package final class Step {
  @exclusivity(unchecked) package internal(set) var number: Int = 0
  /// 0 for the initial state, and for an action that is in no file.
  @exclusivity(unchecked) package internal(set) var line: Int = 0
  @exclusivity(unchecked) package internal(set) var time: Timestamp?
  /// `nil` at step 0.
  @exclusivity(unchecked) package internal(set) var action: NamedAction?
  @exclusivity(unchecked) package internal(set) var nanoseconds: Int = 0
  @exclusivity(unchecked) package internal(set) var violations: [Violation] = []
  /// Filled only as far as the fold's `detail` asks.
  package let diff: StateDiff

  init(after snapshot: Snapshot) {
    diff = StateDiff(unfilledFrom: Snapshot(), to: snapshot)
  }
}

/// A checkpoint of the app's state that the replay does not match.
@MainActor
package struct Divergence {
  package let line: Int
  /// From the replayed state to the recorded one.
  package let diff: StateDiff
}

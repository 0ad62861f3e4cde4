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
package final class Step {
  struct Facts {
    var number: Int = 0
    var line: Int = 0
    var time: Timestamp?
    var action: NamedAction?
    var nanoseconds: Int = 0
    var violations: [Violation] = []
  }

  // Other modules read through getters that are never inlined, since inlined they would check for
  // exclusive access at every read.
  @exclusivity(unchecked) var facts: Facts = Facts()

  package var number: Int { @inline(never) get { facts.number } }
  /// 0 for the initial state, and for an action that is in no file.
  package var line: Int { @inline(never) get { facts.line } }
  package var time: Timestamp? { @inline(never) get { facts.time } }
  /// `nil` at step 0.
  package var action: NamedAction? { @inline(never) get { facts.action } }
  package var nanoseconds: Int { @inline(never) get { facts.nanoseconds } }
  package var violations: [Violation] { @inline(never) get { facts.violations } }
  package var hasViolations: Bool { @inline(never) get { !facts.violations.isEmpty } }
  /// Whether the reducer is known to trap on this action, which was therefore not reduced.
  package var isCrash: Bool { hasViolations && facts.violations[0].name == Violation.crash }
  /// Filled only as far as the fold's `detail` asks.
  package let diff: StateDiff

  init(after snapshot: Snapshot) {
    diff = StateDiff(unfilledFrom: Snapshot(), to: snapshot)
  }
}

/// A checkpoint of the app's state that the replay does not match.
package struct Divergence {
  package let line: Int
  /// From the replayed state to the recorded one.
  package let diff: StateDiff
}

/// One thing that happened in a pass over a log: its start, an action, or a divergence.
///
/// A pass lends its step for the length of a call. Hold on to `kept()` instead.
package struct Step {
  package enum Kind: UInt8 {
    /// Step 0. Its diff is from the initial state to itself.
    case start
    case action
    /// A checkpoint that the replay does not match. It has the number of the step before it, and its
    /// diff is from the replayed state to the recorded one.
    case divergence

    /// Other modules would reach a synthesized one only through its protocol.
    package static func == (a: Kind, b: Kind) -> Bool { a.rawValue == b.rawValue }
  }

  /// Why the changes that an app recorded for a step may not be just what its action did.
  package enum Doubt: String {
    /// The log does not have them, so the step has none, and its states are those of an earlier one.
    case unknown
    /// They include those of the unknown steps before it.
    case cumulative
    /// Another action was under way.
    case overlapping
  }

  package var kind: Kind
  package var number: Int
  package var stamp: Stamp = Stamp()
  package var action: NamedAction?
  /// The reducer's time, if it was measured.
  package var nanoseconds: Int?
  /// A halt comes first.
  package var failures: [Failure] = []
  package var isInRange: Bool = true
  package var doubt: Doubt?
  /// Filled only as far as the pass's detail asks.
  package var diff: StateDiff

  package init(
    _ kind: Kind, number: Int, diff: StateDiff = StateDiff(from: Snapshot(), to: Snapshot())
  ) {
    self.kind = kind
    self.number = number
    self.diff = diff
  }

  /// 0 for the start, and for an action that is in no file.
  package var line: Int { stamp.line }
  package var time: Timestamp? { stamp.envelope.time }

  package var hasKnownState: Bool { if case .unknown = doubt { false } else { true } }

  /// Why the pass ends with this step, if it was cut short.
  package var halt: Halt? { failures.first?.halt }

  /// Whether it is an action that ran to its end. This is much quicker than comparing `halt` with `nil`.
  package var isCompletedAction: Bool { kind == .action && (failures.isEmpty || halt == nil) }

  /// A copy that stays valid as the pass goes on.
  package func kept() -> Step {
    var copy = self
    if let payload = action?.payload, !payload.holdsReference {
      copy.action?.payload = diff.arena.copy(payload)
    }
    return copy
  }
}

/// A user's code that did not return, so that a pass could not go on.
package struct Halt: Error, Equatable, Codable {
  package enum Kind: String, Codable {
    case crash
    /// It called `exit`.
    case exit
    /// It ran past the time limit.
    case hang
  }

  /// What a pass was running. Properties and rules go by their places in the feature.
  package enum Activity: Equatable, Codable {
    case reducer
    case property(Int)
    case rule(Int)
    /// The value that a transition reads before the action.
    case ruleInput(Int)
    /// `initial`, a monitor's first memory, or a state that is read from JSON.
    case startingState
    /// `initial` once more, to see whether it is steady.
    case initialAgain
    /// An action's `init(from:)`, or the feature's `decode`.
    case decoding
    /// A rule, asked about a state that it does not guard in the search for a cause.
    case explaining
    /// What a feature's `allowing`, `sending` or `answering` was given.
    case declaration
    /// A custom mirror, a `recordedValue`, an id, or a state's `Codable`.
    case reflecting
    /// Refold's own work.
    case engine
  }

  package let kind: Kind
  package let fileName: String
  package let step: Int
  package let line: Int
  package let activity: Activity
  /// The name of the property or the rule.
  package var culpritName: String?
  /// Whether it happened on a thread that the user's code had started, during this step.
  package var isOnOtherThread: Bool = false
  /// The runtime's own message, or else the little that is known.
  package var reason: String = ""
  package var trap: Trap?
  /// Stands for the calls that led to it. It means nothing in another build of the program.
  package var site: Int = 0

  package init(_ kind: Kind, in activity: Activity, fileName: String, step: Int, line: Int) {
    self.kind = kind
    self.activity = activity
    self.fileName = fileName
    self.step = step
    self.line = line
  }

  /// Whether the log's actions brought it about. If not, the job could not be done.
  package var isFinding: Bool {
    switch activity {
    case .reducer, .property, .rule, .ruleInput: true
    case .startingState, .initialAgain, .decoding, .explaining, .declaration, .reflecting, .engine:
      false
    }
  }

  /// Whether it came of a call that the app itself would never make, which a job can do without.
  package var isAvoidable: Bool { activity == .explaining || activity == .initialAgain }

  /// Within one build of the program, and one kind of job.
  package func isAtSamePlace(as other: Halt) -> Bool {
    kind == other.kind && activity == other.activity && site == other.site && trap == other.trap
  }
}

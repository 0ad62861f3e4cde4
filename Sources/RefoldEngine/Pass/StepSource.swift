/// Where a pass gets its steps. A `Rerun` makes them with the app's reducer, and `RecordedSteps` reads what the app did.
///
/// The pass owns one `Step`, which the source fills in again and again. Any method may throw `KnownHalt`.
protocol StepSource: AnyObject {
  var fileName: String { get }
  /// The number of the step that it goes on from; `nil` if it begins with step 0.
  var resumedStep: Int? { get }
  /// The step that is known to halt, or else one that is never reached.
  var haltStep: Int { get }
  /// The live state that the feature's rules are given; `nil` if there are none.
  var judged: (live: LiveState, tracker: ActivityTracker)? { get }

  /// Fills in step 0.
  func start(_ step: inout Step, in detail: Pass.Detail) throws
  /// Finds out what comes next; `nil` at the end.
  func advance() throws -> StepEvent?
  /// Fills in the step that `advance` has found. It comes with its number, and the stamp of the one before.
  func take(_ step: inout Step, in detail: Pass.Detail) throws
  /// Compares the latest state with the checkpoint that `advance` has found.
  func compareCheckpoint() throws -> CheckpointResult
  /// Makes the latest step the halt's.
  func markHalt(_ step: inout Step, in detail: Pass.Detail) throws
  /// The state after the latest step, whatever the detail of that was.
  func snapshot(after step: inout Step) throws -> Snapshot
  /// The same with its ignored fields, valid while the snapshot is.
  func wholeState(beside snapshot: Snapshot) throws -> Value

  /// The same as a state file.
  func stateFile() throws -> String

  /// The steps so far are outside the range, and count for nothing.
  func forgetRuleUses()
  /// Adds what it knows of the whole pass.
  func conclude(_ verdict: inout Verdict) throws
}

enum StepEvent {
  case step(at: Timestamp?)
  case checkpoint(line: Int)
}

enum CheckpointResult {
  /// It agrees, as all before it have.
  case confirms
  /// With the changes from the replayed state to the recorded one.
  case diverges(StateDiff)
  case noNews
}

/// Thrown in place of running the code that is known not to return.
struct KnownHalt: Error {}

extension Step {
  /// Readies it to be filled in as the step after. It still has its stamp, and its diff its states.
  mutating func becomeNextAction() {
    kind = .action
    number &+= 1
    action = nil
    nanoseconds = nil
    doubt = nil
    if !failures.isEmpty { failures = [] }
  }
}

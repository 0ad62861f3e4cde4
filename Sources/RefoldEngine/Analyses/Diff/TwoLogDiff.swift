/// Gives a log's state in its JSON form, in which it can leave its process.
struct StateFormJob: Job {
  struct Output: Codable {
    /// `nil` if the log halts before its moment.
    let form: String?
    let digest: Fingerprint?
    let verdict: Verdict
  }

  let log: LogReference
  let moment: Moment?

  func run(in context: JobContext) throws -> Output {
    let (state, verdict) = try fold(in: context)
    context.keptState = state
    let form = state.map { state in
      ByteBuffer.string { StepWriter(forExpectationIn: $0).write(state: state, atStep: 0) }
    }
    return Output(form: form, digest: state?.steadyFingerprint, verdict: verdict)
  }

  fileprivate func fold(in context: JobContext) throws -> (Snapshot?, Verdict) {
    var found: Snapshot?
    let verdict = try Log(log, in: context).lendState(at: moment) { state, _ in
      found = state.snapshot
    }
    return (found, verdict)
  }
}

/// Folds a second log in the process that has kept the first one's state, and compares the two.
struct SecondLogJob: Job {
  let new: StateFormJob
  /// What the log came to in a process of its own.
  let digest: Fingerprint?
  let style: Style

  /// Returns `nil` if the first log has left something behind that changes the second.
  func run(in context: JobContext) throws -> StateDifference.SpelledChanges? {
    guard let old = context.keptState.take(), let state = try new.fold(in: context).0,
      state.steadyFingerprint == digest
    else { return nil }
    return StateDifference.SpelledChanges(StateDiff(from: old, to: state), style: style)
  }
}

extension JobRunner {
  /// Each log has a process to itself, so that neither meets the other's leftovers.
  ///
  /// The states themselves give a better diff than their JSON, which has no computed ids and no
  /// types inside an existential. So they are brought into one process, where that changes neither.
  func difference(
    from old: StateFormJob, to new: StateFormJob, of feature: AnyFeature, style: Style
  )
    throws -> StateDifference
  {
    let second = try run(new, JobOptions())
    let first = try run(old, JobOptions())
    var difference = StateDifference(verdicts: [first.verdict, second.verdict])
    guard let oldForm = first.form, let newForm = second.form else { return difference }
    let exact = try run(
      SecondLogJob(new: new, digest: second.digest, style: style),
      JobOptions(isQuiet: true, reusesProcess: true))
    try confirmNoCarryOver(in: old.log)
    difference.changes =
      try exact
      ?? StateDifference.SpelledChanges(
        StateDiff(
          from: Snapshot(of: feature, written: oldForm), to: Snapshot(of: feature, written: newForm)
        ),
        style: style)
    return difference
  }
}

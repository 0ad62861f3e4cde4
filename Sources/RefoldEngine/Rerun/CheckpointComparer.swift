/// Compares the states that a log has, whole or as changes, with the replayed one.
struct CheckpointComparer {
  private let vocabulary: Vocabulary
  /// Once the two have parted they stay apart, and only a difference at other paths is news.
  private var divergentPaths: Set<StatePath> = []
  /// False also once a checkpoint could not be read.
  private var haveAllAgreed: Bool = true

  /// The replayed state at the latest comparison, and the `seq` of that.
  private var previous: (form: RecordedForm, sequenceNumber: Int)?
  /// The `seq` that the latest changes start from; `nil` if they are unknown.
  private var changesStart: Int?
  private let differ: Differ = Differ(replacesUnlike: true)
  private let patch: ByteBuffer = ByteBuffer()

  init(for log: Log) {
    vocabulary = log.stateVocabulary()
  }

  /// Call this for each record of changes, whether or not it is then compared.
  mutating func followChanges(with follower: StateFollower?) throws {
    defer { differ.reset() }
    let start = follower?.sequenceNumber
    changesStart = try follower?.applyChanges(noting: differ) == nil ? nil : start
  }

  /// Whole states are compared only where the reducer's changes are not, to the byte, the app's.
  mutating func compare(_ follower: StateFollower, in reader: LogReader, with live: LiveState)
    throws -> CheckpointResult
  {
    guard let changesStart else { return .noNews }
    let (earlier, form) = (previous, RecordedForm(of: live.recordable, after: previous?.form.value))
    previous = (form, follower.sequenceNumber)
    if let earlier, earlier.sequenceNumber == changesStart,
      let recorded = reader.latestJSON[.changes]
    {
      defer { differ.reset() }
      patch.truncate(to: 0)
      differ.addChanges(from: earlier.form.value, to: form.value)
      JSONWriter(to: patch).write(patch: differ.changes, isForLog: true, using: differ.arena)
      if patch.bytes.equals(recorded.bytes) { return haveAllAgreed ? .confirms : .noNews }
    }
    var state = WrittenValue(json: follower.state.markedJSON)
    state.maskedPaths = Array(follower.maskedPaths)
    return try compare(
      JSONDocument(state: state, fileName: reader.fileName, line: reader.latest.line), in: reader,
      with: live)
  }

  mutating func compare(latestIn reader: LogReader, with live: LiveState) throws -> CheckpointResult
  {
    try compare(reader.checkpointState(), in: reader, with: live)
  }

  private mutating func compare(
    _ document: JSONDocument, in reader: LogReader, with live: LiveState
  ) throws -> CheckpointResult {
    let recorded = RecordedState(document, of: live.state.layout.type, vocabulary: vocabulary)
    let arena = Arena()
    let sides: RecordedState.Sides?
    do {
      sides = try recorded.sides(
        against: live.state, whole: live.wholeState.layout, in: arena, numbering: live.numbering,
        warn: reader.warnOnce)
    } catch let problem as LogProblem {
      haveAllAgreed = false
      try reader.reject(problem)
      return .noNews
    }
    let diff = sides.map {
      StateDiff(from: Snapshot($0.replayed, in: arena), to: Snapshot($0.recorded, in: arena))
    }
    let paths = Set(diff?.generalizedPaths ?? [])
    haveAllAgreed = haveAllAgreed && paths.isEmpty
    defer { divergentPaths = paths }
    if let diff, !paths.isSubset(of: divergentPaths) { return .diverges(diff) }
    return haveAllAgreed ? .confirms : .noNews
  }
}

/// Compares a log's checkpoints with the replayed state.
struct CheckpointComparer {
  private let vocabulary: Vocabulary
  /// Once the two have parted they stay apart, and only a difference at other paths is news.
  private var divergentPaths: Set<StatePath> = []
  /// False also once a checkpoint could not be read.
  private var haveAllAgreed: Bool = true

  init(for log: Log) {
    vocabulary = log.stateVocabulary()
  }

  mutating func compare(latestIn reader: LogReader, with live: LiveState) throws -> CheckpointResult
  {
    let recorded = RecordedState(
      try reader.checkpointState(), of: live.state.layout.type, vocabulary: vocabulary)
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

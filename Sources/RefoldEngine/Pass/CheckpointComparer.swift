/// Compares a log's checkpoints with the replayed state.
struct CheckpointComparer {
  private let feature: AnyFeature
  /// Once the two have parted they stay apart, and only a difference at other paths is news.
  private var divergentPaths: Set<StatePath> = []

  init(feature: AnyFeature) {
    self.feature = feature
  }

  /// The changes from the replayed state to the recorded one, if they are news.
  ///
  /// Both states pass through Codable, so that what it does not store is no difference.
  mutating func compare(latestIn reader: LogReader, with live: LiveState) throws -> StateDiff? {
    let document = try reader.checkpointState()
    let state = live.state.loaded
    guard feature.canDecodeState, let encoded = try feature.encoded(state) else {
      reader.warnOnce(document.problem(.stateNotCodable(type: "\(feature.stateType)")))
      return nil
    }
    let recorded: Any
    do {
      // A field that the app did not have yet cannot have diverged.
      recorded = try feature.state(inLog: document, fallback: { state }, warn: reader.warnOnce)
    } catch let problem as LogProblem {
      try reader.reject(problem)
      return nil
    }
    let replayed = try feature.state(inLog: encoded, fallback: { state }, warn: { _ in })
    let owner = Arena()
    let sides = try [replayed, recorded].map {
      try Snapshot(of: owner.store($0, as: live.state.layout))
    }
    withExtendedLifetime(owner) {}
    let diff = StateDiff(from: sides[0], to: sides[1])
    let paths = Set(diff.generalizedPaths)
    defer { divergentPaths = paths }
    return paths.isSubset(of: divergentPaths) ? nil : diff
  }
}

/// Compares a log's checkpoints with the replayed state.
final class CheckpointComparer {
  private let feature: AnyFeature
  private let reader: LogReader
  /// Once the two have parted they stay apart, and only a difference at other paths is news.
  private var divergentPaths: [String] = []

  init(feature: AnyFeature, reader: LogReader) {
    self.feature = feature
    self.reader = reader
  }

  /// Both states pass through Codable, so that what it does not store is no difference.
  func compare(line: Int, with live: LiveState) throws -> Divergence? {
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
    let layout = live.state.layout
    let diff = StateDiff(
      unfilledFrom: try snapshot(of: replayed, as: layout),
      to: try snapshot(of: recorded, as: layout))
    diff.findChanges(properties: [])
    let paths = diff.changes.map { $0.generalizedPath(in: diff.arena) }
    defer { divergentPaths = paths }
    let isNews = !Set(paths).isSubset(of: divergentPaths)
    return isNews ? Divergence(line: line, diff: diff) : nil
  }

  private func snapshot(of state: Any, as layout: Layout) throws -> Snapshot {
    let (snapshot, owner) = (Snapshot(), Arena())
    try snapshot.capture(owner.store(state, as: layout), properties: [], after: nil)
    withExtendedLifetime(owner) {}
    return snapshot
  }
}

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
    // Decoding runs the app's initializers, which may draw on a counter that the reducer uses too.
    guard !Self.areSame(encoded, document, as: live.wholeState.layout) else {
      divergentPaths = []
      return nil
    }
    let recorded: Any
    do {
      // A field that the app did not have yet cannot have diverged.
      recorded = try feature.state(
        inLog: document, fallback: { state }, isCheckpoint: true, warn: reader.warnOnce)
    } catch let problem as LogProblem {
      try reader.reject(problem)
      return nil
    }
    let replayed = try feature.state(inLog: encoded, fallback: { state }, warn: { _ in })
    let owner = Arena()
    let sides = try [replayed, recorded].map {
      try Snapshot(of: owner.store($0, as: live.state.layout), numbering: live.numbering)
    }
    withExtendedLifetime(owner) {}
    let diff = StateDiff(from: sides[0], to: sides[1])
    let paths = Set(diff.generalizedPaths)
    defer { divergentPaths = paths }
    return paths.isSubset(of: divergentPaths) ? nil : diff
  }

  /// The layout says which arrays are sets, whose order differs from one process to the next.
  private static func areSame(_ a: JSONDocument, _ b: JSONDocument, as layout: Layout) -> Bool {
    let (first, second, arena) = (a.value, b.value, Arena())
    let forms = FormReader(into: arena)
    return first == second
      || Comparison.areSame(
        forms.value(of: first, as: layout), forms.value(of: second, as: layout), in: arena)
  }
}

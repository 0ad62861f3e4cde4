/// Compares a log's checkpoints with the replayed state.
struct CheckpointComparer {
  private typealias Sides = (replayed: Snapshot, recorded: Snapshot)

  private let feature: AnyFeature
  private let vocabulary: Vocabulary
  /// Once the two have parted they stay apart, and only a difference at other paths is news.
  private var divergentPaths: Set<StatePath> = []
  /// False also once a checkpoint could not be read.
  private(set) var haveAllAgreed: Bool = true

  init(for log: Log) {
    self.feature = log.feature
    self.vocabulary = log.stateVocabulary()
  }

  /// The changes from the replayed state to the recorded one, if they are news.
  mutating func compare(latestIn reader: LogReader, with live: LiveState) throws -> StateDiff? {
    let document = try reader.checkpointState()
    let sides: Sides?
    do {
      sides =
        try document.fields == nil
        ? self.sides(ofCodable: document, live, warn: reader.warnOnce)
        : self.sides(ofFields: document, live, warn: reader.warnOnce)
    } catch let problem as LogProblem {
      haveAllAgreed = false
      try reader.reject(problem)
      return nil
    }
    let diff = sides.map { StateDiff(from: $0.replayed, to: $0.recorded) }
    let paths = Set(diff?.generalizedPaths ?? [])
    haveAllAgreed = haveAllAgreed && paths.isEmpty
    defer { divergentPaths = paths }
    return paths.isSubset(of: divergentPaths) ? nil : diff
  }

  /// The replayed state is recorded as the app's was, so nothing is rebuilt. `nil` if they are the same.
  private func sides(ofFields document: JSONDocument, _ live: LiveState, warn: (LogProblem) -> Void)
    throws -> Sides?
  {
    let form = RecordedForm(of: Value(layout: feature.recordedStateLayout, in: live.state.slot))
    guard let fields = document.fields, !form.json.borrowingBytes(fields.bytes.equals) else {
      return nil
    }
    let bytes = Array(form.json.utf8)
    var options = try feature.layoutOptions()
    options.purpose = .recordingState
    options.leaveOut(document.maskedPaths.map(StatePath.init(generalized:)))
    let layout = Layout.of(feature.stateType, options)
    return try withRoomToNest([bytes]) {
      let replayed = try JSONDocument(bytes, fileName: "the state", isAnyDepth: true).value
      var aligner = FormAligner(renames: vocabulary.renames)
      let forms = aligner.align(recorded: JSONValue(fields), replayed: replayed, as: layout)
      for path in aligner.missingPaths { warn(document.problem(.defaultedField(path))) }
      for path in aligner.unknownPaths { warn(document.problem(.unreadKey(path))) }
      func snapshot(_ form: JSONValue) -> Snapshot {
        var snapshot = Snapshot()
        snapshot.refill { FormReader(into: $0).value(of: form, as: layout) }
        return snapshot
      }
      return (snapshot(forms.replayed), snapshot(forms.recorded))
    }
  }

  /// Both states pass through Codable, so that what it does not store is no difference.
  private func sides(
    ofCodable document: JSONDocument, _ live: LiveState, warn: (LogProblem) -> Void
  ) throws -> Sides? {
    let state = live.state.loaded
    let states: [Any]
    if let type = feature.decodableType(for: document), let encoded = try feature.encoded(state) {
      // Decoding runs the app's initializers, which may draw on a counter that the reducer uses too.
      if Self.areSame(encoded, document, as: live.wholeState.layout) { return nil }
      // A field that the app did not have yet cannot have diverged.
      let recorded = try document.decode(
        type, using: vocabulary, fallback: { encoded.value }, fillsElements: true, warn: warn)
      states = [try encoded.decode(type, using: Vocabulary(), fallback: nil) { _ in }, recorded]
    } else {
      states = [
        state, try document.build(feature.recordedStateLayout, using: vocabulary, warn: warn),
      ]
    }
    let owner = Arena()
    defer { withExtendedLifetime(owner) {} }
    let snapshots = try states.map {
      try Snapshot(of: owner.store($0, as: live.state.layout), numbering: live.numbering)
    }
    return (snapshots[0], snapshots[1])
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

/// The state that a log starts from. It needs no open file.
struct LogStart {
  let feature: AnyFeature
  let layout: Layout
  /// `nil` for the feature's own initial state.
  var given: RecordedState?
  /// Whether that is a file that was given by name.
  var isFromFile: Bool = false
  /// Whether the recorder wrote it unasked.
  var isAutomatic: Bool = false
  /// Whether the session's earlier actions are in another file.
  var lacksPast: Bool = false

  /// Reads any given state anew, since an earlier pass may have mutated objects in it.
  func makeLive(warn: (LogProblem) -> Void = { _ in }) throws -> LiveState {
    let live = try LiveState(of: feature, layout: layout) {
      try given?.lay(over: $0, isComplete: isFromFile, keepsWhatFails: isAutomatic) {
        if !isFromFile { warn($0) }
      }
    }
    live.lacksPast = lacksPast
    return live
  }
}

extension LogStart {
  init(of feature: AnyFeature, inFile input: Input) throws {
    let state = RecordedState(
      try JSONDocument(input), of: feature.stateType, vocabulary: feature.format.vocabulary)
    self.init(feature: feature, layout: try feature.stateLayout(), given: state, isFromFile: true)
  }
}

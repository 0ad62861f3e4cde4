/// A quick pass that finds which steps the story of a finding needs in detail: the cause, and those
/// that may have been the last to change a field.
///
/// With diffs at every step, a state that grows would take a time that grows with the square of the log.
struct FocusJob: Job {
  /// A shorter log is diffed whole sooner than another process starts.
  static let fewestSteps: Int = 1000

  let log: LogReference
  let query: Query
  /// The step of the finding.
  let target: Int

  /// `nil` where the state's fields cannot be followed one by one.
  func run(in context: JobContext) throws -> Focus? {
    let log = try Log(log, in: context)
    let layout = log.stateLayout.shown
    // Recorded changes cost nothing to find.
    guard !log.isRecorded else { return nil }
    guard layout.hasPlainFields || (layout.fields.isEmpty && layout.kind != .mirrored) else {
      return nil
    }
    return try Search(for: query, in: log).focus(on: target)
  }
}

/// The only steps that the story of a finding needs in detail.
struct Focus: Codable {
  let ranges: [ClosedRange<Int>]
  /// For all the others.
  let otherDetail: Pass.Detail

  func detail(ofStep step: Int) -> Pass.Detail {
    ranges.contains { $0.contains(step) } ? .changes : otherDetail
  }
}

extension Rerun {
  /// One tracker for each field of the state and its substates, each property and each monitor's memory.
  func writeTrackers(for feature: AnyFeature) -> [WriteTracker] {
    let (state, tracker) = (live.state.shown, tracker)
    func parts(of value: Value) -> [Value] {
      value.layout.fields.indices.map(value.field).flatMap {
        $0.layout.isSubstate ? parts(of: $0) : [$0]
      }
    }
    let fields = state.layout.fields.isEmpty ? [state] : parts(of: state)
    let stored = (fields + live.memories.compactMap { $0 }).map { part in WriteTracker { _ in part }
    }
    return stored
      + feature.properties.enumerated().map { index, property in
        WriteTracker { arena in
          try tracker.during(.property(index)) {
            property.getter.value(from: state.slot, in: arena).shown
          }
        }
      }
  }
}

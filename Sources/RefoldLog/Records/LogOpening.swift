/// How a log with a header begins.
package struct LogOpening {
  package let header: LogHeader
  package let line: Int
  /// The state that the log starts from.
  package let state: JSONDocument?
  /// The whole record, where it describes the types.
  private let described: JSONDocument?
  /// Whether Refold's recorder or one of its commands wrote the log.
  let isRecorded: Bool
  /// Whether earlier actions of its session are in another file.
  package let isLaterPart: Bool

  /// What numbers mean where they stand for dates; `nil` if the log leaves that open.
  package var dates: DateNumbers? { header.dates ?? (isRecorded ? .foundation : nil) }

  /// The qualified name of the app's type of state, if the header describes that.
  package var stateTypeName: String? { (try? types())?.state.name.json.string }

  /// The types that it describes; `nil` if it does not.
  package func types() throws(LogProblem) -> DescribedTypes? {
    try described?.readingRecord { (header: JSONNode) throws(Misfit) in
      try DescribedTypes(inHeader: header)
    }
  }

  /// The app's state at the start, ready for the changes that follow.
  package func patchedState(knowing types: DescribedTypes) throws(LogProblem) -> PatchedState {
    let patched = PatchedState(knowing: types)
    try state?.readingRecord { (header: JSONNode) throws(Misfit) in try patched.set(from: header) }
    return patched
  }

  /// `nil` if the first record of a log's first batch is no header.
  init?(startOf batch: RecordBatch) throws {
    guard batch.wholeRecord(at: 0) != nil, let header = try batch.header(in: batch.records[0])
    else { return nil }
    let next = batch.wholeRecord(at: 1)
    self.header = header
    line = batch.records[0].line
    state = header.hasState ? try batch.state(in: batch.records[0]) : nil
    described = header.describesTypes ? try state ?? batch.state(in: batch.records[0]) : nil
    isRecorded =
      header.session != nil || header.isByFields || header.isShrunk
      || Format1.isRecorded(header, firstRecord: next)
    isLaterPart = header.after != nil || Format1.isLaterPart(header, firstRecord: next)
  }
}

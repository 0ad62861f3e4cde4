/// A run of whole records, which one thread scans and decodes and the main thread then folds.
final class RecordBatch {
  let text: JSONTape
  /// The place in the file of the text's first byte.
  @exclusivity(unchecked) var fileOffset: Int = 0
  @exclusivity(unchecked) var records: PlainList<Record> = PlainList(capacity: 64)
  @exclusivity(unchecked) var problems: [LogProblem] = []
  /// Warnings about the records at these indices, in order.
  @exclusivity(unchecked) var warnings: [(record: Int, problem: LogProblem)] = []
  @exclusivity(unchecked) var actions: ActionStorage?
  /// The decoder that last filled it.
  var filler: ObjectIdentifier?

  init(fileName: String) {
    text = JSONTape(fileName: fileName)
  }

  /// Its actions stay until it is decoded again, since only one thread can scan at a time.
  func removeRecords() {
    records.removeAllAndClaimMemory()
    text.tokens.truncate(to: 0)
    problems = []
    warnings = []
  }

  func root(of record: Record) -> JSONNode { text.node(at: record.tapeIndex) }

  /// `nil` unless there is a record at this place that is JSON and has not been looked at.
  func wholeRecord(at index: Int) -> JSONNode? {
    index < records.count && records[index].kind == .raw ? root(of: records[index]) : nil
  }

  func action(in record: Record) -> Slot {
    guard let actions else { preconditionFailure("a batch is decoded before it is read") }
    return actions[record.detail]
  }

  func append(_ problem: LogProblem, as kind: Record.Kind) {
    var record = Record(kind: kind, line: problem.line ?? 0)
    mark(&record, as: kind, because: problem)
    records.append(record)
  }

  func mark(_ record: inout Record, as kind: Record.Kind, because problem: LogProblem) {
    record.kind = kind
    record.detail = problems.count
    problems.append(problem)
  }

  func problem(_ fault: Fault, at node: JSONNode? = nil, in record: Record) -> LogProblem {
    problem(fault, atOffset: node?.offset, in: record)
  }

  func problem(_ misfit: Misfit, in record: Record) -> LogProblem {
    problem(.unreadable(misfit.cause), atOffset: misfit.offset, in: record)
  }

  private func problem(_ fault: Fault, atOffset offset: Int?, in record: Record) -> LogProblem {
    let start = record.offset - fileOffset
    return text.problem(
      fault, at: offset ?? start, in: start..<start + record.length, line: record.line)
  }

  func header(in record: Record) throws(LogProblem) -> LogHeader? {
    do {
      return try LogHeader(root(of: record))
    } catch {
      throw problem(.format(error.fault), at: root(of: record) + error.distance, in: record)
    }
  }

  func state(in record: Record) throws(LogProblem) -> JSONDocument {
    try JSONDocument(RecordKey.state.spelling, of: root(of: record), in: text, line: record.line)
  }
}

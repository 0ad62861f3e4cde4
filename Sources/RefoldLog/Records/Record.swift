/// One record of a log, or one remark about it.
package struct Record: BitwiseCopyable {
  enum Kind: UInt8 {
    /// Tokenized and not yet looked at.
    case raw
    case action
    /// A record for which the user's `decode` returned nil.
    case skipped
    case header
    case checkpoint
    case error
    /// An error past which the rest of the file cannot be read.
    case fatalError
    case warning
  }

  var kind: Kind
  package var line: Int
  /// Where its bytes are in the file.
  package var offset: Int = 0
  package var length: Int = 0
  /// Where its tokens start on the batch's tape.
  var tapeIndex: Int = 0
  /// Its place among the batch's actions or problems.
  var detail: Int = 0
  package var sequenceNumber: Int?
  package var time: Timestamp?
  package var seed: UInt64?
}

/// A run of whole records, which one thread scans and decodes and the main thread then folds.
final class RecordBatch {
  let text: JSONText
  /// The place in the file of the text's first byte.
  @exclusivity(unchecked) var fileOffset: Int = 0
  @exclusivity(unchecked) var records: PlainList<Record> = PlainList(capacity: 64)
  var problems: [LogProblem] = []
  /// Warnings about the records at these indices, in order.
  @exclusivity(unchecked) var warnings: [(record: Int, problem: LogProblem)] = []
  @exclusivity(unchecked) var actions: ActionStorage?

  init(fileName: String) {
    text = JSONText(fileName: fileName)
  }

  func removeAll() {
    records.count = 0
    text.tape.count = 0
    problems = []
    warnings = []
    actions?.removeAll()
  }

  func root(of record: Record) -> Node { text.node(at: record.tapeIndex) }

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

  func problem(_ fault: Fault, at node: Node? = nil, in record: Record) -> LogProblem {
    let start = record.offset - fileOffset
    return text.problem(
      fault, at: node?.offset ?? start, in: start..<start + record.length, line: record.line)
  }

  func state(in record: Record) throws(LogProblem) -> JSONDocument {
    try JSONDocument("state", of: root(of: record), fileName: text.fileName, line: record.line)
  }
}

/// The decoded actions of a batch, side by side.
final class ActionStorage {
  private let format: ActionFormat
  @exclusivity(unchecked) private var memory: UnsafeMutableRawPointer
  private var capacity: Int = 0
  private var destroyedCount: Int = 0
  @exclusivity(unchecked) var count: Int = 0

  init(format: ActionFormat) {
    self.format = format
    self.memory = .allocate(byteCount: 0, alignment: format.alignment)
  }

  deinit {
    removeAll()
    memory.deallocate()
  }

  subscript(index: Int) -> UnsafeMutableRawPointer { memory + index &* format.stride }

  var isEmpty: Bool { count == 0 }

  func destroy(through index: Int) {
    format.destroy(self[destroyedCount], index + 1 - destroyedCount)
    destroyedCount = index + 1
  }

  func removeAll() {
    destroy(through: count - 1)
    (count, destroyedCount) = (0, 0)
  }

  /// - Precondition: It is empty.
  func reserve(_ needed: Int) {
    guard needed > capacity else { return }
    memory.deallocate()
    capacity = needed + needed / 4
    memory = .allocate(byteCount: capacity * format.stride, alignment: format.alignment)
  }
}

/// One whole JSON value: a state file, a header, a checkpoint, a line of an expectation.
package final class JSONDocument {
  private let text: JSONTape
  private let line: Int
  private var rootIndex: Int = 0
  /// Up to where line ends have been counted, and how many there were.
  private var counted: (offset: Int, lineEnds: Int) = (0, 0)

  /// - Parameter isAnyDepth: Lifts the limit on nesting, which an expectation's states may pass.
  package init(_ bytes: [UInt8], fileName: String, line: Int = 1, isAnyDepth: Bool = false)
    throws(LogProblem)
  {
    self.text = JSONTape(fileName: fileName)
    self.line = line
    guard bytes.count <= LogFormat.largestRecord else {
      throw LogProblem(.tooLarge, file: fileName, line: line, column: 1)
    }
    text.replaceContents(with: bytes)
    do {
      try text.readValue(deepestNesting: isAnyDepth ? .max : LogFormat.deepestNesting)
    } catch {
      throw text.problem(error, from: 0, line: line)
    }
  }

  package convenience init(_ json: String, fileName: String) throws(LogProblem) {
    try self.init(Array(json.utf8), fileName: fileName)
  }

  /// The one value that is all of an input.
  package convenience init(_ input: Input) throws {
    try self.init(input.open().readAll(limit: LogFormat.largestRecord), fileName: input.name)
  }

  /// The value of `key` in the object at `record`, keeping its place in the file for messages.
  convenience init(_ key: StaticString, of record: JSONNode, in source: JSONTape, line: Int)
    throws(LogProblem)
  {
    try self.init(Array(record.bytes), fileName: source.fileName, line: line)
    text.hasColumns = source.hasColumns
    rootIndex = root.key(key).map { $0.value - root } ?? 0
  }

  /// A state that the changes up to a line have made, as if that line were its checkpoint.
  package convenience init(state: WrittenValue, fileName: String, line: Int) throws(LogProblem) {
    let writer = LogWriter()
    writer.write(checkpoint: state, after: 0)
    try self.init(writer.output.array, fileName: fileName, line: line, isAnyDepth: true)
    text.hasColumns = false
    rootIndex = root[.state].map { $0 - root } ?? 0
  }

  /// Whether there is nothing in `bytes` but blanks and comments.
  package static func isBlank(_ bytes: [UInt8]) -> Bool {
    if bytes.first == UInt8(ascii: "{") { return false }
    let text = JSONTape(fileName: "")
    text.replaceContents(with: bytes)
    var tokenizer = Tokenizer(reading: text.buffer.zeroTerminated())
    withExtendedLifetime(text) { tokenizer.skipFiller() }
    return tokenizer.position == bytes.count
  }

  /// Valid while the document is.
  package var root: JSONNode { text.node(at: rootIndex) }

  /// For a state in a record, the paths that the record says were masked.
  package var maskedPaths: [String] {
    rootIndex == 0 ? [] : withExtendedLifetime(self) { text.node(at: 0).maskedPaths }
  }

  package var value: JSONValue { withExtendedLifetime(self) { JSONValue(root) } }

  /// The value on one line.
  package var compact: String { withExtendedLifetime(self) { root.compact } }

  /// For a state in a record, lends the whole record.
  func readingRecord<Result>(_ read: (JSONNode) throws(Misfit) -> Result) throws(LogProblem)
    -> Result
  {
    do {
      return try read(text.node(at: 0))
    } catch {
      throw text.problem(
        .unreadable(error.cause), at: error.offset, in: 0..<text.buffer.count, line: line)
    }
  }

  /// Quick where the nodes are asked for in their order.
  func line(of node: JSONNode) -> Int {
    if node.offset < counted.offset { counted = (0, 0) }
    let more = text.contents[counted.offset..<node.offset].count { $0 == 0x0A }
    counted = (node.offset, counted.lineEnds + more)
    return line + counted.lineEnds
  }

  package func problem(_ fault: Fault) -> LogProblem { problem(fault, at: root) }

  func problem(_ fault: Fault, at node: JSONNode) -> LogProblem {
    text.problem(fault, at: node.offset, in: 0..<text.buffer.count, line: line)
  }
}

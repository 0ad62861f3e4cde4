/// One whole JSON value: a state file, a header, a checkpoint, a line of an expectation.
package final class JSONDocument {
  private let text: JSONText
  private let line: Int
  private var rootIndex: Int = 0

  package init(_ bytes: [UInt8], fileName: String, line: Int = 1) throws(LogProblem) {
    self.text = JSONText(fileName: fileName)
    self.line = line
    guard bytes.count <= LogFormat.largestRecord else {
      throw LogProblem(.tooLarge, file: fileName, line: line, column: 1)
    }
    text.replaceContents(with: bytes)
    var tokenizer = Tokenizer(text: text.start, position: 0)
    do throws(Tokenizer.Failure) {
      tokenizer.skipFiller()
      try tokenizer.readValue(onto: &text.tape)
      tokenizer.skipFiller()
      if tokenizer.position < bytes.count {
        throw Tokenizer.Failure(fault: .textAfterValue, offset: tokenizer.position)
      }
      if let offset = tokenizer.duplicateKey {
        throw Tokenizer.Failure(fault: .duplicateKey, offset: offset)
      }
    } catch {
      throw text.problem(error, from: 0, line: line)
    }
  }

  /// The value of `key` in the object at `record`, keeping its place in the file for messages.
  convenience init(_ key: StaticString, of record: Node, fileName: String, line: Int)
    throws(LogProblem)
  {
    try self.init(Array(record.bytes), fileName: fileName, line: line)
    rootIndex = root.key(key).map { $0.value.token - root.token } ?? 0
  }

  /// Whether there is nothing in `bytes` but blanks and comments.
  package static func isBlank(_ bytes: [UInt8]) -> Bool {
    if bytes.first == UInt8(ascii: "{") { return false }
    let text = JSONText(fileName: "")
    text.replaceContents(with: bytes)
    var tokenizer = Tokenizer(text: text.start, position: 0)
    withExtendedLifetime(text) { tokenizer.skipFiller() }
    return tokenizer.position == bytes.count
  }

  var root: Node { text.node(at: rootIndex) }

  package var value: JSONValue { withExtendedLifetime(self) { JSONValue(root) } }

  /// The value on one line.
  package var compact: [UInt8] { withExtendedLifetime(self) { root.compact } }

  /// As `compact`, with another number as the value of its `seq`.
  package func compact(renumbered number: Int) -> [UInt8] {
    guard let old = root.key("seq")?.value else { return compact }
    var renumbered = Array(text.contents)
    renumbered.replaceSubrange(old.offset..<old.offset + old.bytes.count, with: String(number).utf8)
    return (try? JSONDocument(renumbered, fileName: text.fileName).compact) ?? compact
  }

  package func problem(_ fault: Fault) -> LogProblem { problem(fault, at: root) }

  func problem(_ fault: Fault, at node: Node) -> LogProblem {
    text.problem(fault, at: node.offset, in: 0..<text.bytes.count, line: line)
  }
}

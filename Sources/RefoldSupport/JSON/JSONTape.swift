/// Some JSON text and its tokens, which `JSONNode`s point into.
package final class JSONTape {
  package let buffer: ByteBuffer = ByteBuffer()
  @exclusivity(unchecked) package var tokens: PlainList<Token> = PlainList(
    capacity: 64)
  /// Where the text came from, for messages.
  package let fileName: String
  /// The column of the first byte.
  package var firstColumn: Int = 1
  /// False for a text that was made from the file, and has only its lines in common with it.
  package var hasColumns: Bool = true

  package init(fileName: String = "") {
    self.fileName = fileName
  }

  package var contents: Bytes { buffer.bytes }

  package func node(at index: Int) -> JSONNode { JSONNode(at: index, on: tokens, of: contents) }

  package func replaceContents(with source: [UInt8]) {
    buffer.truncate(to: 0)
    tokens.truncate(to: 0)
    buffer.append(contentsOf: source)
  }

  /// Reads the next value, and returns its place. After a failure, the tape is as it was.
  package func readValue(with tokenizer: inout Tokenizer) throws(Tokenizer.Failure) -> Int {
    let index = tokens.count
    do {
      try tokenizer.readValue(onto: &tokens)
    } catch {
      tokens.truncate(to: index)
      throw error
    }
    return index
  }

  /// Reads the one value that is all of the text, but for blanks and comments.
  @discardableResult
  package func readValue(deepestNesting: Int) throws(Tokenizer.Failure) -> JSONNode {
    try Tokenizer.readDocument(
      buffer.zeroTerminated(), onto: &tokens, deepestNesting: deepestNesting)
    return node(at: 0)
  }

  /// Lends the one value that some text holds.
  package static func reading<Output>(
    _ text: some Sequence<UInt8>, deepestNesting: Int = .max, _ use: (JSONNode) -> Output
  ) throws(Tokenizer.Failure) -> Output {
    let tape = JSONTape()
    defer { withExtendedLifetime(tape) {} }
    tape.replaceContents(with: Array(text))
    return use(try tape.readValue(deepestNesting: deepestNesting))
  }
}

/// JSON that has been checked to fit in a record.
struct RecordText {
  private let text: ByteBuffer
  private let tape: Tape = Tape()

  private final class Tape {
    var tokens: PlainList<Token> = PlainList()
  }

  init(_ json: String) throws(RecordingFault) {
    try self.init(Array(json.utf8))
  }

  init(_ json: [UInt8]) throws(RecordingFault) {
    // A record has a few members and one level of its own.
    guard json.count < LogFormat.largestRecord - (1 << 16) else { throw .tooLarge }
    text = ByteBuffer(capacity: json.count + 1)
    text.append(contentsOf: json)
    do {
      try Tokenizer.readDocument(
        text.zeroTerminated(), onto: &tape.tokens, deepestNesting: LogFormat.deepestNesting - 1)
    } catch {
      throw error.fault == .tooDeep ? .tooDeep : .notJSON
    }
  }

  /// Throws for JSON of Refold's own that a replay would refuse as too large or too deep.
  static func confirmFits(_ json: String) throws(RecordingFault) {
    // Each level takes a byte, so a shorter text cannot be too deep.
    if json.utf8.count >= LogFormat.deepestNesting { _ = try RecordText(json) }
  }

  /// The JSON on one line.
  ///
  /// - Parameter replacement: Gets each string with the keys around it, and each key with `nil`. It returns `nil`
  ///   to keep one.
  func replacingStrings(by replacement: (String, _ keys: [JSONNode]?) -> String?) -> String {
    var keys: [JSONNode] = []
    func write(_ node: JSONNode, with json: JSONWriter) {
      if Stack.isLow { return Stack.onFresh { write(node, with: json) } }
      switch node.kind {
      case .object:
        json.object {
          for key in node.children {
            let member =
              replacement(key.string, nil).map { json[text: $0] } ?? json[escaped: key.content]
            keys.append(key)
            write(key.value, with: member)
            keys.removeLast()
          }
        }
      case .array:
        json.array(of: node.children) { write($0, with: json) }
      default:
        guard node.kind == .string, let other = replacement(node.string, keys) else {
          return json.write(node)
        }
        json.write(other)
      }
    }
    return withExtendedLifetime(self) {
      JSONWriter.string { write(JSONNode(at: 0, on: tape.tokens, of: text.bytes), with: $0) }
    }
  }
}

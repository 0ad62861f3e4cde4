/// The spelling of leaves, which text and JSON share apart from quotes.
extension ByteBuffer {
  /// - Parameters:
  ///   - escaping: `.json` for the JSON form, or how to escape strings in text.
  ///   - room: A long text or `Data` may stop short, once it has taken more than so many bytes.
  func append(_ value: Value, as leaf: Leaf, escaping: Escaping, room: Int = .max) {
    // Another module's `==` would be called through its protocol.
    let isJSON = if case .json = escaping { true } else { false }
    switch leaf {
    case .bool:
      if value.bool { append("true") } else { append("false") }
    case .signed:
      if value.signed < 0 { append("-") }
      append(digits: value.signed.magnitude)
    case .unsigned:
      append(digits: value.unsigned)
    case .decimal:
      if let parts = DecimalParts(storedIn: value.bytes), append(parts) { return }
      append(number: value.decimal.description, isJSON: isJSON)
    case .double:
      append(number: value.double.description, isJSON: isJSON)
    case .float:
      append(number: value.float.description, isJSON: isJSON)
    case .wideNumber:
      append(number: value.string, isJSON: isJSON)
    case .string, .text:
      append("\"")
      value.string.borrowingBytes { text in
        let end = text.count &- 4 > room ? text.scalarBoundary(atOrBefore: room + 4) : text.count
        append(utf8: text.part(..<end), escaping: escaping)
      }
      append("\"")
    case .symbol:
      if isJSON { return append(quoted: value.string, escaping: .json) }
      append(value.string, escaping: .terminal)
    case .json:
      if isJSON {
        append(verbatim: value.string)
      } else {
        append(value.string, escaping: .terminal)
      }
    case .duration:
      append(verbatim: value.seconds.description + (isJSON ? "" : " s"))
    case .uuid:
      append(bare: value.string, isJSON: isJSON)
    case .date:
      if isJSON { append("\"") }
      append(lossless: value.date)
      if isJSON { append("\"") }
    case .data:
      if isJSON { return append(bare: value.data.base64EncodedString(), isJSON: true) }
      append("Data(")
      value.data.borrowing { append(hexadecimal: $0.part(..<min($0.count, room))) }
      append(")")
    }
  }

  private func append(bare text: String, isJSON: Bool) {
    if isJSON { append(quoted: text, escaping: .json) } else { append(verbatim: text) }
  }

  private func append(number text: String, isJSON: Bool) {
    if let last = text.utf8.last, last <= UInt8(ascii: "9") { return append(verbatim: text) }
    append(bare: text.hasSuffix("inf") ? text : "nan", isJSON: isJSON)
  }
}

/// Puts styled text in a buffer.
package struct Pen {
  package let output: ByteBuffer
  package let style: Style

  package init(to output: ByteBuffer, style: Style) {
    self.output = output
    self.style = style
  }

  /// What `write` puts in a fresh buffer.
  package static func string(in style: Style = Style(), _ write: (Pen) throws -> Void) rethrows
    -> String
  {
    try ByteBuffer.string { try write(Pen(to: $0, style: style)) }
  }

  /// Writes text that another pen has spelled, and so made safe.
  package func write(spelled text: String) {
    output.append(verbatim: text)
  }

  func paint(_ color: Color, _ body: () -> Void) {
    if style.usesColor { select(color.rawValue) }
    body()
    if style.usesColor { select(0) }
  }

  /// Writes text in which anything may have come from a user.
  package func write(_ text: String, in color: Color? = nil) {
    guard let color else { return output.append(text, escaping: .terminal) }
    paint(color) { output.append(text, escaping: .terminal) }
  }

  package func line(_ text: String = "", in color: Color? = nil) {
    write(text, in: color)
    output.append("\n")
  }

  /// Writes rows in columns, right-aligned where `numeric` says so.
  package func table(_ rows: [[String]], numeric: Range<Int> = 0..<0, indent: String = "") {
    let rows = rows.map { $0.map { $0.escaped(.terminal) } }
    let widths = (rows.first ?? []).indices.map { column in rows.map { $0[column].count }.max() ?? 0
    }
    for row in rows {
      let cells = row.enumerated().map { column, cell in
        let padding = String(repeating: " ", count: widths[column] - cell.count)
        return numeric.contains(column) ? padding + cell : cell + padding
      }
      var text = indent + cells.joined(separator: "  ")
      while text.hasSuffix(" ") { text.removeLast() }
      line(text)
    }
  }

  private func select(_ code: UInt8) {
    output.append("\u{1B}[")
    output.append(integer: Int(code))
    output.append("m")
  }
}

/// Writes values and paths on one line, as Swift would spell them.
package struct TextWriter {
  package let output: ByteBuffer
  private let arena: Arena
  /// Spells out what usually goes unsaid: dynamic types, and characters outside ASCII.
  private let isExact: Bool
  /// Where in `output` writing may stop.
  private var end: Int = .max

  package init(to output: ByteBuffer, using arena: Arena, isExact: Bool = false) {
    self.output = output
    self.arena = arena
    self.isExact = isExact
  }

  /// Writes `value`, cut with an ellipsis past `limit` bytes. Returns whether it is whole.
  @discardableResult
  package func write(_ value: Value, limit: Int? = nil) -> Bool {
    cutting(at: limit) { $0.write(value, depth: .root) }
  }

  /// Writes an enum case's payload in its parentheses, or a record's fields in theirs.
  package func write(arguments value: Value, spreadingFields: Bool, limit: Int?) {
    _ = cutting(at: limit) { writer in
      if spreadingFields {
        writer.writeFields(of: value, depth: .root)
      } else {
        writer.writePayload(value, depth: .root)
      }
    }
  }

  /// - Parameter generalized: Writes `[*]` for every index and key.
  package func write(path: UnsafeBufferPointer<PathStep>, generalized: Bool = false) {
    let start = output.count
    for step in path {
      switch step {
      case .field(let name):
        if output.count > start { output.append(".") }
        output.append(name.text)
      case .element where generalized, .key where generalized, .pair where generalized:
        output.append("[*]")
      case .element(let position):
        output.append("[")
        output.append(integer: position.index)
        output.append("]")
      case .key(let key), .pair(let key, _):
        output.append("[")
        write(key)
        output.append("]")
      case .pairValue, .member, .opened:
        break
      }
    }
    if output.count == start { output.append("state") }
  }

  /// The entries of a set or dictionary in the order in which they are shown.
  package func sortedEntries(of value: Value, depth: Depth = .root) -> [(key: Value, value: Value)]
  {
    let entries = value.entries(in: arena)
    return Comparison.sortedIndices(of: entries, in: arena, depth: depth).map {
      (entries.keys[$0], entries.values[$0])
    }
  }

  @inline(__always)
  private func cutting(at limit: Int?, _ body: (TextWriter) -> Void) -> Bool {
    var writer = self
    if let limit { writer.end = output.count + limit }
    body(writer)
    guard output.count > writer.end else { return true }
    output.truncate(to: output.bytes.scalarBoundary(atOrBefore: writer.end))
    output.append("…")
    return false
  }

  private var isFull: Bool { output.count > end }

  private func write(_ value: Value, depth: Depth) {
    if isFull { return }
    if depth.needsFreshStack { return depth.onFreshStack { write(value, depth: $0) } }
    let depth = depth.next
    switch value.kind {
    case .leaf(let leaf):
      output.append(value, as: leaf, escaping: isExact ? .asciiLiteral : .swiftLiteral)
    case .record, .object:
      if !value.layout.isTuple { output.append(value.layout.name.text) }
      writeFields(of: value, depth: depth)
    case .optional:
      guard let wrapped = value.wrapped else { return output.append("nil") }
      guard wrapped.endsInNil else { return write(wrapped, depth: depth) }
      output.append(".some")
      writePayload(wrapped, depth: depth)
    case .enumeration:
      output.append(".")
      output.append(value.caseName.text)
      if let payload = value.payload(in: arena) { writePayload(payload, depth: depth) }
    case .dynamic:
      let content = value.opened(in: arena)
      if content.kind == .enumeration { output.append(content.layout.name.text) }
      write(content, depth: depth)
      if isExact {
        output.append(" as ")
        output.append(content.layout.name.json)
      }
    case .array:
      writeList(value.elements(in: arena)) { write($0, depth: depth) }
    case .set:
      writeList(sortedEntries(of: value, depth: depth)) { write($0.key, depth: depth) }
    case .dictionary:
      let entries = sortedEntries(of: value, depth: depth)
      if entries.isEmpty { return output.append("[:]") }
      writeList(entries) {
        write($0.key, depth: depth)
        output.append(": ")
        write($0.value, depth: depth)
      }
    case .cycle:
      output.append("<cycle, ")
      output.append(integer: value.tag)
      output.append(" up>")
    case .opaque, .mirrored, .unreadable:
      output.append("<opaque>")
    }
  }

  private func writePayload(_ payload: Value, depth: Depth) {
    if payload.layout.isTuple { return writeFields(of: payload, depth: depth) }
    output.append("(")
    write(payload, depth: depth)
    output.append(")")
  }

  /// A struct's or class's nil fields are left out, as in a call of its initializer.
  private func writeFields(of value: Value, depth: Depth) {
    output.append("(")
    let start = output.count
    for (index, field) in value.layout.fields.enumerated() {
      let part = value.field(index)
      if part.kind == .optional, !value.layout.isTuple, part.wrapped == nil { continue }
      if output.count > start { output.append(", ") }
      if field.isLabelled {
        output.append(field.name.text)
        output.append(": ")
      }
      write(part, depth: depth)
    }
    output.append(")")
  }

  @inline(__always)
  private func writeList<Items: Sequence>(_ items: Items, each: (Items.Element) -> Void) {
    output.append("[")
    for (index, item) in items.enumerated() {
      if isFull { break }
      if index > 0 { output.append(", ") }
      each(item)
    }
    output.append("]")
  }
}

extension UnsafeRawBufferPointer {
  /// The nearest offset in UTF-8 text that does not split a character's bytes.
  package func scalarBoundary(atOrBefore offset: Int) -> Int {
    var offset = offset
    while offset > 0, offset < count, UTF8.isContinuation(self[offset]) { offset -= 1 }
    return offset
  }
}

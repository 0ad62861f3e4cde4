/// Values and paths on one line, as Swift would spell them.
extension ByteBuffer {
  /// Appends `value`, cut with an ellipsis past `limit` bytes. Returns whether it is whole.
  ///
  /// With `isExact`, what usually goes unsaid is spelled out: dynamic types, and characters
  /// outside ASCII.
  @discardableResult
  package func append(_ value: Value, using arena: Arena, limit: Int? = nil, isExact: Bool = false)
    -> Bool
  {
    let end = limit.map { count + $0 } ?? .max
    if case .leaf(let leaf) = value.kind, !isExact {
      append(value, as: leaf, escaping: .swiftLiteral)
    } else {
      TextWriter(output: self, arena: arena, isExact: isExact, end: end).write(value, depth: .root)
    }
    return cut(at: end)
  }

  /// Appends an enum case's payload in its parentheses, or a record's fields in theirs.
  package func append(
    arguments value: Value, spreadingFields: Bool, using arena: Arena, limit: Int?
  ) {
    guard spreadingFields || value.layout.isTuple else {
      append("(")
      append(value, using: arena, limit: limit)
      return append(")")
    }
    let end = limit.map { count + $0 } ?? .max
    TextWriter(output: self, arena: arena, isExact: false, end: end).writeFields(
      of: value, depth: .root)
    _ = cut(at: end)
  }

  package func append(path: BorrowedArray<PathStep>, using arena: Arena) {
    let start = count
    for step in path {
      switch step {
      case .field(let name):
        if count > start { append(".") }
        append(name.text)
      case .element(let position):
        append("[")
        append(integer: position.index)
        append("]")
      case .key(let key), .pair(let key, _):
        append("[")
        append(key, using: arena)
        append("]")
      case .pairValue, .member, .opened:
        break
      }
    }
    if count == start { append("state") }
  }

  /// Returns true if there was nothing to cut.
  private func cut(at end: Int) -> Bool {
    guard count > end else { return true }
    truncate(to: bytes.scalarBoundary(atOrBefore: end))
    append("…")
    return false
  }
}

private struct TextWriter {
  let output: ByteBuffer
  let arena: Arena
  let isExact: Bool
  /// Where in `output` writing may stop.
  let end: Int

  private var isFull: Bool { output.count > end }

  func write(_ value: Value, depth: WalkDepth) {
    if isFull { return }
    if depth.needsFreshStack { return depth.onFreshStack { write(value, depth: $0) } }
    let depth = depth.next
    switch value.kind {
    case .leaf(let leaf):
      output.append(
        value, as: leaf, escaping: isExact ? .asciiLiteral : .swiftLiteral)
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
      writeList(value.sortedEntries(in: arena, depth: depth)) { write($0.key, depth: depth) }
    case .dictionary:
      let entries = value.sortedEntries(in: arena, depth: depth)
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

  private func writePayload(_ payload: Value, depth: WalkDepth) {
    if payload.layout.isTuple { return writeFields(of: payload, depth: depth) }
    output.append("(")
    write(payload, depth: depth)
    output.append(")")
  }

  /// A struct's or class's nil fields are left out, as in a call of its initializer.
  func writeFields(of value: Value, depth: WalkDepth) {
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

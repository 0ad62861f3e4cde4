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
      append(value, as: leaf, escaping: .swiftLiteral, room: limit ?? .max)
    } else {
      TextWriter(output: self, arena: arena, isExact: isExact, end: end).writeRoot(value)
    }
    return cut(at: end)
  }

  /// Appends a value as it reads inside another, where a reference is not followed.
  func append(part value: Value, using arena: Arena) {
    TextWriter(output: self, arena: arena, isExact: false, end: .max).write(value)
  }

  /// Appends values as the arguments of one call.
  package func append(
    arguments: [(label: Name?, value: Value)], using arena: Arena, limit: Int?
  ) {
    append("(")
    let start = count
    let end = limit.map { start + $0 } ?? .max
    let writer = TextWriter(output: self, arena: arena, isExact: false, end: end)
    for (label, value) in arguments {
      writer.write(value, labelled: label, inListAt: start)
    }
    _ = cut(at: end)
    append(")")
  }

  package func append(path: BorrowedArray<PathStep>, using arena: Arena) {
    let start = count
    for step in path {
      switch step {
      case .field(let name):
        if count > start { append(".") }
        append(name)
      case .element, .pairByPosition:
        append("[")
        append(integer: step.index ?? 0)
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

  /// A value that is only a reference is worth showing in full.
  func writeRoot(_ value: Value) {
    guard value.holdsReference, let reference = value.unwrapped(in: arena),
      reference.kind == .reference, reference.enclosingDistance == nil,
      let object = reference.object
    else { return write(value) }
    write(reference)
    output.append(" ")
    write(object.value)
  }

  func write(_ value: Value) {
    if isFull { return }
    if value.needsFreshStack { return Stack.onFresh { write(value) } }
    switch value.kind {
    case .leaf(let leaf):
      output.append(
        value, as: leaf, escaping: isExact ? .asciiLiteral : .swiftLiteral, room: end - output.count
      )
    case .record, .object:
      if let notation = value.layout.details.notation {
        return write(value, in: notation)
      }
      if !value.layout.isTuple { output.append(value.layout.name) }
      writeFields(of: value)
    case .optional:
      guard let wrapped = value.wrapped else { return output.append("nil") }
      guard wrapped.endsInNil else { return write(wrapped) }
      output.append(".some")
      writePayload(wrapped)
    case .enumeration:
      output.append(".")
      output.append(value.caseName)
      if let payload = value.payload(in: arena) { writePayload(payload) }
    case .dynamic:
      let content = value.opened(in: arena)
      if content.kind == .enumeration { output.append(content.layout.name) }
      write(content.shown)
      if isExact {
        output.append(" as ")
        output.append(value.dynamicTypeName(in: arena).json)
      }
    case .array:
      writeList(value.elements(in: arena)) { write($0) }
    case .set:
      writeList(value.shownEntries(in: arena)) { write($0.key) }
    case .dictionary, .orderedDictionary:
      let entries = value.shownEntries(in: arena)
      if entries.isEmpty { return output.append("[:]") }
      writeList(entries) {
        write($0.key)
        output.append(": ")
        write($0.value)
      }
    case .reference:
      let words = value.enclosingDistance.map { "cycle, \($0) up" }
      output.append(
        "<\(words ?? "same as " + value.referencePath(using: arena))>", escaping: .terminal)
    case .opaque where value.layout.isUnrecorded:
      output.append("<unrecorded ")
      output.append(value.layout.name)
      output.append(">")
    case .opaque, .mirrored, .unreadable:
      output.append("<opaque>")
    }
  }

  private func write(_ value: Value, in notation: Notation) {
    if notation.isPrefix { output.append(notation.symbol) }
    write(value.field(0))
    if !notation.isPrefix { output.append(notation.symbol) }
    guard value.layout.fields.count > 1 else { return }
    let second = value.field(1)
    guard notation == .measurement, second.kind == .leaf(.string) else {
      return write(second)
    }
    output.append(second.string, escaping: .terminal)
  }

  private func writePayload(_ payload: Value) {
    if payload.layout.isTuple { return writeFields(of: payload) }
    output.append("(")
    write(payload)
    output.append(")")
  }

  /// A struct's or class's nil fields are left out, as in a call of its initializer.
  func writeFields(of value: Value) {
    output.append("(")
    let start = output.count
    for (index, field) in value.layout.fields.enumerated() {
      let part = value.field(index)
      if part.kind == .optional, !value.layout.isTuple, part.wrapped == nil { continue }
      write(part, labelled: field.isLabelled ? field.name : nil, inListAt: start)
    }
    output.append(")")
  }

  func write(_ value: Value, labelled label: Name?, inListAt start: Int) {
    if output.count > start { output.append(", ") }
    if let label {
      output.append(label)
      output.append(": ")
    }
    write(value)
  }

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

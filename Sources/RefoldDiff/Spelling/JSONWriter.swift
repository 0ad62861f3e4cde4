/// Values and changes as JSON. Different values never share one form.
extension ByteBuffer {
  package func append(json value: Value, using arena: Arena) {
    if case .leaf(let leaf) = value.kind { return append(value, as: leaf, escaping: .json) }
    JSONWriter(output: self, arena: arena).write(value)
  }

  /// Appends an RFC 6902 patch, with `old` added to `replace` and `remove`.
  package func append(patch changes: Changes, using arena: Arena) {
    let writer = JSONWriter(output: self, arena: arena)
    append("[")
    for index in changes.indices {
      if index > changes.startIndex { append(",") }
      writer.write(changes[index])
    }
    append("]")
  }

  package func append(quoted name: Name) {
    append("\"")
    append(name.json)
    append("\"")
  }

  package func append(key: Name) {
    append(quoted: key)
    append(":")
  }
}

private struct JSONWriter {
  let output: ByteBuffer
  let arena: Arena

  func write(_ value: Value, depth: Depth = .root) {
    if depth.needsFreshStack { return depth.onFreshStack { write(value, depth: $0) } }
    let depth = depth.next
    switch value.kind {
    case .leaf(let leaf):
      output.append(value, as: leaf, escaping: .json)
    case .record, .object:
      output.append("{")
      for (index, field) in value.layout.fields.enumerated() {
        if index > 0 { output.append(",") }
        output.append(key: field.name)
        write(value.field(index), depth: depth)
      }
      output.append("}")
    case .optional:
      guard let wrapped = value.wrapped else { return output.append("null") }
      guard wrapped.endsInNil else { return write(wrapped, depth: depth) }
      output.append("{\"some\":")
      write(wrapped, depth: depth)
      output.append("}")
    case .enumeration:
      guard let payload = value.payload(in: arena) else {
        return output.append(quoted: value.caseName)
      }
      output.append("{")
      output.append(key: value.caseName)
      write(payload, depth: depth)
      output.append("}")
    case .dynamic:
      let content = value.opened(in: arena)
      output.append("{\"$type\":")
      output.append(quoted: content.layout.name)
      output.append(",\"$value\":")
      write(content, depth: depth)
      output.append("}")
    case .array:
      output.append("[")
      for (index, element) in value.elements(in: arena).enumerated() {
        if index > 0 { output.append(",") }
        write(element, depth: depth)
      }
      output.append("]")
    case .set, .dictionary:
      writeSortedEntries(of: value, depth: depth)
    case .cycle:
      output.append("{\"$ref\":")
      output.append(integer: value.tag)
      output.append("}")
    case .opaque, .mirrored, .unreadable:
      output.append("\"$opaque\"")
    }
  }

  func write(_ change: Change) {
    switch change.operation {
    case .add(let value):
      output.append("{\"op\":\"add\",\"path\":")
      writePointer(change.path)
      output.append(",\"value\":")
      write(value, at: change.path.last)
    case .remove(let old):
      output.append("{\"op\":\"remove\",\"path\":")
      writePointer(change.path)
      output.append(",\"old\":")
      write(old, at: change.path.last)
    case .replace(let old, let value):
      output.append("{\"op\":\"replace\",\"path\":")
      writePointer(change.path)
      output.append(",\"old\":")
      write(old)
      output.append(",\"value\":")
      write(value)
    case .move(let origin):
      output.append("{\"op\":\"move\",\"from\":")
      writePointer(.init(rebasing: change.path.dropLast()), then: origin)
      output.append(",\"path\":")
      writePointer(change.path)
    }
    output.append("}")
  }

  private func write(_ value: Value, at step: PathStep?) {
    guard case .pair(let key, _) = step else { return write(value) }
    writePair(key, value, depth: .root)
  }

  private func writePair(_ key: Value, _ value: Value, depth: Depth) {
    output.append("[")
    write(key, depth: depth)
    output.append(",")
    write(value, depth: depth)
    output.append("]")
  }

  private func writeSortedEntries(of value: Value, depth: Depth) {
    let isObject = value.layout.hasPlainKeys
    output.append(isObject ? "{" : "[")
    for (rank, entry) in value.sortedEntries(in: arena, depth: depth).enumerated() {
      if rank > 0 { output.append(",") }
      if isObject {
        output.append("\"")
        writePlainKey(entry.key, escaping: .json)
        output.append("\":")
      }
      if isObject || value.kind == .set {
        write(entry.value, depth: depth)
      } else {
        writePair(entry.key, entry.value, depth: depth)
      }
    }
    output.append(isObject ? "}" : "]")
  }

  private func writePlainKey(_ key: Value, escaping: Escaping) {
    if key.kind == .leaf(.string) {
      output.append(key.string, escaping: escaping)
    } else {
      write(key)
    }
  }

  private func writePointer(_ path: UnsafeBufferPointer<PathStep>, then last: Position? = nil) {
    output.append("\"")
    for step in path { writeToken(step) }
    if let last { writeToken(.element(last)) }
    output.append("\"")
  }

  private func writeToken(_ step: PathStep) {
    output.append("/")
    switch step {
    case .field(let name): output.append(name.pointer)
    case .element(let position): output.append(integer: position.patchIndex)
    case .key(let key): writePlainKey(key, escaping: .jsonPointer)
    case .pair(_, let rank), .member(let rank): output.append(integer: rank)
    case .pairValue: output.append("1")
    case .opened: output.append("$value")
    }
  }
}

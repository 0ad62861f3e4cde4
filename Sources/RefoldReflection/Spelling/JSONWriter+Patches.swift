extension JSONWriter {
  /// Writes an RFC 6902 patch, with `old` added to `replace` and `remove`.
  package func write(patch changes: Changes, using arena: Arena) {
    array(of: changes) { change in
      object { writeMembers(of: change, using: arena) }
    }
  }

  private func writeMembers(of change: Change, using arena: Arena) {
    self["op"].quoted { output.append(change.operation.name) }
    switch change.operation {
    case .add(let value):
      writePointer(change.path, using: arena)
      self["value"].write(value, at: change.path.last, using: arena)
    case .remove(let old):
      writePointer(change.path, using: arena)
      self["old"].write(old, at: change.path.last, using: arena)
    case .replace(let old, let value):
      writePointer(change.path, using: arena)
      self["old"].write(old, using: arena)
      self["value"].write(value, using: arena)
    case .move(let origin, _):
      self["from"].quoted {
        for step in change.path.dropLast() { appendToken(for: step, using: arena) }
        appendToken(for: .element(origin), using: arena)
      }
      writePointer(change.path, using: arena)
    }
  }

  private func writePointer(_ path: BorrowedArray<PathStep>, using arena: Arena) {
    self["path"].quoted {
      for step in path { appendToken(for: step, using: arena) }
    }
  }

  /// An entry of a dictionary that is written as pairs comes and goes with its key.
  private func write(_ value: Value, at step: PathStep?, using arena: Arena) {
    switch step {
    case .pair(let key, _), .pairByPosition(let key, _): writePair(key, value, using: arena)
    default: write(value, using: arena)
    }
  }

  private func appendToken(for step: PathStep, using arena: Arena) {
    output.append("/")
    switch step {
    case .field(let name): output.append(name.pointer)
    case .element(let position): output.append(integer: position.patchIndex)
    case .key(let key): appendPlainKey(key, escaping: .jsonPointer, using: arena)
    case .pair(_, let rank), .pairByPosition(_, let rank), .member(let rank):
      output.append(integer: rank)
    case .pairValue: output.append("1")
    case .opened: output.append("$value")
    }
  }
}

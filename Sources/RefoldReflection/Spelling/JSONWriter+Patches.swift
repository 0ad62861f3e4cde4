extension JSONWriter {
  /// Writes an RFC 6902 patch, with `old` added to `replace` and `remove`.
  ///
  /// - Parameters:
  ///   - splices: Writes an edit of a long text as a `splice`, which is not in that standard.
  ///   - isForLog: Writes splices, and the indices that people know a move by.
  ///   - types: Is told of each value that the patch brings.
  package func write(
    patch changes: Changes, splices: Bool = false, isForLog: Bool = false,
    noting types: TypeDescriber? = nil, using arena: Arena
  ) {
    array(of: changes) { change in
      object {
        if splices || isForLog, writeSplice(of: change, using: arena) { return }
        writeMembers(of: change, using: arena)
        types?.note(change, in: arena)
        if isForLog, case .move(let origin, let index) = change.operation {
          self["indices"].array(of: [origin.index, index]) { write($0) }
        }
      }
    }
  }

  /// Returns false, and writes nothing, for a change that is no small edit of a long text.
  private func writeSplice(of change: Change, using arena: Arena) -> Bool {
    guard case .replace(let old, let new) = change.operation, old.layout == new.layout,
      let before = old.longJSONText,
      let after = new.longJSONText
    else { return false }
    return before.borrowingBytes { before in
      after.borrowingBytes { after in
        let splice = Splice(fromText: before, to: after)
        guard splice.isWorthwhile else { return false }
        self["op"].write("splice")
        writePointer(change.path, using: arena)
        self["at"].write(splice.prefixCount)
        self["old"].write(splice.middle(of: before).string)
        self["value"].write(splice.middle(of: after).string)
        return true
      }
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
    case .opened: output.append(FormKey.value)
    }
  }
}

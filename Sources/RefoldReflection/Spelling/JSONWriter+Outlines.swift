/// The form in which a page keeps a state: a tree whose leaves are already spelled as text.
///
/// A node is a leaf's text, or `[kind, title, parts]`. The parts of a `record`, a `tuple`, a `case` or a
/// `dictionary` are `[name, node]` pairs, and those of an `array`, a `set` or `pairs` are nodes. A dictionary whose keys are not plain is `pairs`, each a
/// `pair` with its key as its title and one part, named `value`.
extension JSONWriter {
  /// - Parameter isOpened: Whether an existential holds it, so that an enum is named.
  package func write(
    outlineOf value: Value, isOpened: Bool = false, using arena: Arena
  ) {
    if Stack.isLow {
      return Stack.onFresh {
        write(outlineOf: value, isOpened: isOpened, using: arena)
      }
    }
    func writePart(_ part: Value, named name: Name) {
      array {
        write(name.string)
        write(outlineOf: part, using: arena)
      }
    }
    switch value.kind {
    case .record where value.layout.details.notation == nil,
      .object where value.layout.details.notation == nil:
      let isTuple = value.layout.isTuple
      node(isTuple ? "tuple" : "record", titled: isTuple ? "" : value.layout.name.string) {
        for (index, field) in value.layout.fields.enumerated() {
          writePart(value.field(index), named: field.name)
        }
      }
    case .optional where !value.endsInNil:
      if let wrapped = value.wrapped { write(outlineOf: wrapped, using: arena) }
    case .dynamic:
      write(outlineOf: value.opened(in: arena).shown, isOpened: true, using: arena)
    case .enumeration:
      let title = (isOpened ? value.layout.name.string : "") + "." + value.caseName.string
      guard let payload = value.payload(in: arena) else { return write(title) }
      node("case", titled: title) { writePart(payload, named: value.caseName) }
    case .array, .set, .dictionary, .orderedDictionary:
      writeOutline(ofCollection: value, using: arena)
    default:
      writeText(of: value, using: arena)
    }
  }

  /// Writes `[op, path, node]` for each change, with the path that a move starts from in place of a node.
  /// For an edit of a long leaf, the node is `{keeps: [first, last], text}`, counted in UTF-16.
  package func write(outlinePatch changes: Changes, under root: String, using arena: Arena) {
    func writePath(_ path: some Sequence<PathStep>) {
      array {
        write(root)
        for step in path { writeKey(for: step, using: arena) }
      }
    }
    for change in changes {
      array {
        quoted { output.append(change.operation.name) }
        writePath(change.path)
        if writeOutlineSplice(of: change, using: arena) { return }
        switch change.operation {
        case .add(let value), .replace(_, let value):
          writeOutline(of: value, at: change.path.last, using: arena)
        case .move(let origin, _): writePath(change.path.dropLast() + [.element(origin)])
        case .remove: break
        }
      }
    }
  }

  /// Returns false, and writes nothing, for a change that is no edit of a long text.
  private func writeOutlineSplice(of change: Change, using arena: Arena) -> Bool {
    guard case .replace(let old, let new) = change.operation, old.longJSONText != nil,
      new.longJSONText != nil
    else { return false }
    let (before, after) = (ByteBuffer(), ByteBuffer())
    defer { withExtendedLifetime((before, after)) {} }
    before.append(part: old, using: arena)
    after.append(part: new, using: arena)
    let splice = Splice(fromText: before.bytes, to: after.bytes)
    let ends = [
      after.bytes.part(..<splice.prefixCount),
      after.bytes.part((after.count - splice.suffixCount)...),
    ]
    object {
      self["keeps"].array(of: ends) { write($0.string.utf16.count) }
      self["text"].write(splice.middle(of: after.bytes).string)
    }
    return true
  }

  private func writeOutline(ofCollection value: Value, using arena: Arena) {
    let hasPlainKeys = value.layout.hasPlainKeys
    let kind = hasPlainKeys ? "dictionary" : value.kind.hasKeys ? "pairs" : "\(value.kind)"
    node(kind, titled: "") {
      for (key, element) in value.shownEntries(in: arena) {
        if hasPlainKeys {
          array {
            writeText(of: key, using: arena)
            write(outlineOf: element, using: arena)
          }
        } else if value.kind.hasKeys {
          writePair(outlineOf: element, key: key, using: arena)
        } else {
          write(outlineOf: element, using: arena)
        }
      }
    }
  }

  private func writeOutline(of value: Value, at step: PathStep?, using arena: Arena) {
    switch step {
    case .pair(let key, _), .pairByPosition(let key, _):
      writePair(outlineOf: value, key: key, using: arena)
    case .opened: write(outlineOf: value, isOpened: true, using: arena)
    default: write(outlineOf: value, using: arena)
    }
  }

  private func writePair(outlineOf value: Value, key: Value, using arena: Arena) {
    node("pair", titled: ByteBuffer.string { $0.append(key, using: arena) }) {
      array {
        write("value")
        write(outlineOf: value, using: arena)
      }
    }
  }

  private func writeKey(for step: PathStep, using arena: Arena) {
    switch step {
    case .field(let name): write(name.string)
    case .element(let position): write(position.patchIndex)
    case .key(let key): writeText(of: key, using: arena)
    case .pair(_, let rank), .pairByPosition(_, let rank), .member(let rank): write(rank)
    case .pairValue: write("value")
    case .opened: break
    }
  }

  private func node(_ kind: String, titled title: String, parts: () -> Void) {
    array {
      write(kind)
      write(title)
      array(parts)
    }
  }

  private func writeText(of value: Value, using arena: Arena) {
    let text = ByteBuffer()
    text.append(part: value, using: arena)
    quoted { output.append(utf8: text.bytes, escaping: .json) }
    withExtendedLifetime(text) {}
  }
}

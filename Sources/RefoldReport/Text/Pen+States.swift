extension Pen {
  static let lineWidth: Int = 88

  /// A state as an outline, a field a line, followed by its properties.
  package func write(state: Value, propertiesOf snapshot: Snapshot) {
    if state.layout.fields.isEmpty {
      writeOutline(of: state, using: snapshot.arena)
    } else {
      writeParts(of: state, indent: 0, using: snapshot.arena)
    }
    for property in snapshot.properties {
      write(property.name.string + ": ", in: .faint)
      writeOutline(of: property.value, using: snapshot.arena)
    }
  }

  /// A value on one line if it fits, and otherwise with each of its parts on a line.
  package func writeOutline(of value: Value, indent: Int = 0, using arena: Arena) {
    let content = value.unwrapped(in: arena) ?? value
    let start = output.count
    let hasParts =
      content.kind.isCollection || [.record, .object, .enumeration].contains(content.kind)
    guard hasParts, indent < style.deepestIndent else {
      output.append(value, using: arena, limit: valueLimit)
      return output.append("\n")
    }
    if output.append(value, using: arena, limit: Self.lineWidth) { return output.append("\n") }
    output.truncate(to: start)
    switch content.kind {
    case .enumeration: line("." + content.caseName.string)
    case .record, .object: line(content.layout.isTuple ? "tuple" : content.layout.name.string)
    default: line(counted(content.elements(in: arena).count, "element"), in: .faint)
    }
    writeParts(of: content, indent: indent + 2, using: arena)
  }

  private func writeParts(of value: Value, indent: Int, using arena: Arena) {
    func writePart(_ part: Value, label: () -> Void) {
      output.append(UInt8(ascii: " "), times: indent)
      label()
      writeOutline(of: part, indent: indent, using: arena)
    }
    switch value.kind {
    case .enumeration:
      guard let payload = value.payload(in: arena) else { return }
      if payload.layout.isTuple {
        writeParts(of: payload, indent: indent, using: arena)
      } else {
        writePart(payload) {}
      }
    case .record, .object:
      for (index, field) in value.layout.fields.enumerated() {
        writePart(value.field(index)) { write(field.name.string + ": ") }
      }
    default:
      let entries = value.shownEntries(in: arena)
      let shown = entries.prefix(style.isFull ? .max : style.mostElements)
      for (index, entry) in shown.enumerated() {
        writePart(entry.value) {
          if value.kind == .set { return output.append("- ") }
          output.append("[")
          if value.layout.isIndexedByPosition {
            output.append(integer: index)
          } else {
            output.append(entry.key, using: arena)
          }
          output.append("]: ")
        }
      }
      guard shown.count < entries.count else { return }
      output.append(UInt8(ascii: " "), times: indent)
      line("… \(grouped(entries.count - shown.count)) more; --full shows them", in: .faint)
    }
  }
}

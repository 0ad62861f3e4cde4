/// The JSON form of values. Different values never share one form.
extension JSONWriter {
  package subscript(name: Name) -> JSONWriter { self[escaped: name.json] }

  package func write(_ name: Name) {
    quoted { output.append(name.json) }
  }

  package func write(_ value: Value, using arena: Arena) {
    if value.needsFreshStack { return Stack.onFresh { write(value, using: arena) } }
    switch value.kind {
    case .leaf(let leaf):
      beginValue()
      output.append(value, as: leaf, escaping: .json)
    case .record, .object:
      object {
        for (index, field) in value.layout.fields.enumerated() {
          self[field.name].write(value.field(index), using: arena)
        }
      }
    case .optional:
      guard let wrapped = value.wrapped else { return writeNull() }
      guard wrapped.endsInNil else { return write(wrapped, using: arena) }
      object { self[FormKey.some].write(wrapped, using: arena) }
    case .enumeration:
      guard let payload = value.payload(in: arena) else { return write(value.caseName) }
      object { self[value.caseName].write(payload, using: arena) }
    case .dynamic:
      let content = value.opened(in: arena)
      guard content.kind != .reference else { return write(content, using: arena) }
      object {
        self[FormKey.type].write(value.dynamicTypeName(in: arena))
        self[FormKey.value].write(content, using: arena)
      }
    case .array:
      array(of: value.elements(in: arena)) { write($0, using: arena) }
    case .set, .dictionary, .orderedDictionary:
      writeEntries(of: value, using: arena)
    case .reference:
      object {
        if let distance = value.enclosingDistance { return self[FormKey.reference].write(distance) }
        self[FormKey.reference].write(value.referencePath(using: arena))
      }
    case .opaque where value.layout.isUnrecorded:
      object { self[FormKey.unrecorded].write(value.layout.name) }
    case .opaque, .mirrored, .unreadable:
      write(FormKey.opaque)
    }
  }

  func writePair(_ key: Value, _ value: Value, using arena: Arena) {
    array {
      write(key, using: arena)
      write(value, using: arena)
    }
  }

  /// Appends a string or an integer to the string that is being written.
  func appendPlainKey(_ key: Value, escaping: Escaping, using arena: Arena) {
    if key.kind == .leaf(.string) {
      output.append(key.string, escaping: escaping)
    } else {
      output.append(key, using: arena)
    }
  }

  private func writeEntries(of value: Value, using arena: Arena) {
    let entries = value.shownEntries(in: arena)
    if value.kind == .set {
      array(of: entries) { write($0.key, using: arena) }
    } else if !value.layout.hasPlainKeys {
      array(of: entries) { writePair($0.key, $0.value, using: arena) }
    } else {
      object {
        for entry in entries {
          quoted { appendPlainKey(entry.key, escaping: .json, using: arena) }
          output.append(":")
          write(entry.value, using: arena)
        }
      }
    }
  }
}

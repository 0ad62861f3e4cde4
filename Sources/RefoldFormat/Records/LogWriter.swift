/// An action or a state as it goes into a record.
package struct WrittenValue {
  package let json: String
  package let maskedPaths: [String]
  package let obstacles: [Obstacle]

  package init(json: String, maskedPaths: [String] = [], obstacles: [Obstacle] = []) {
    self.json = json
    self.maskedPaths = maskedPaths
    self.obstacles = obstacles
  }
}

/// Writes a log's records, one to a line. Nothing else does.
package struct LogWriter {
  private let json: JSONWriter

  package init(to output: ByteBuffer = ByteBuffer()) {
    json = JSONWriter(to: output)
  }

  package var output: ByteBuffer { json.output }

  package func write(_ header: LogHeader, state: WrittenValue?) {
    json.record {
      json[record: .refold].write(LogFormat.version)
      json.writeMembers(header.members)
      if let state { write(state, as: .state) }
    }
  }

  /// For a log that is made from another. Its keys are sorted, so that equal starts give equal files.
  package func write(derived header: LogHeader, state: JSONValue?) {
    var members = header.members
    members[RecordKey.state.spelling.description] = state
    let shrunk = members[LogHeader.Key.shrunk.rawValue].take()
    json.record {
      json[record: .refold].write(LogFormat.version)
      if let shrunk { json[text: LogHeader.Key.shrunk.rawValue].write(shrunk) }
      json.writeMembers(JSONValue.object(members).sorted.members ?? members)
    }
  }

  package func write(action: WrittenValue, in envelope: Envelope) {
    record(in: envelope) { write(action, as: .action) }
  }

  package func write(checkpoint state: WrittenValue, after sequenceNumber: Int) {
    record(in: Envelope(sequenceNumber: sequenceNumber)) { write(state, as: .state) }
  }

  /// - Parameter marker: `unencodable` or `stopped`.
  package func write(_ marker: RecordKey, because cause: String, in envelope: Envelope) {
    record(in: envelope) { json[record: marker].write(cause) }
  }

  /// Writes a record that was read, with whatever `envelope` has in the place of its own.
  package func write(copyOf original: JSONNode, in envelope: Envelope) {
    guard envelope != Envelope() else {
      json.write(original)
      return output.append("\n")
    }
    record(in: envelope) {
      for key in original.children where RecordKey(key).flatMap(envelope.json) == nil {
        json[escaped: key.content].write(key.value)
      }
    }
  }

  private func record(in envelope: Envelope, _ writeRest: () -> Void) {
    json.record {
      for key in RecordKey.allCases {
        if let value = envelope.json(for: key) { json[record: key].write(value) }
      }
      writeRest()
    }
  }

  private func write(_ value: WrittenValue, as key: RecordKey) {
    if !value.maskedPaths.isEmpty {
      json[record: .masked].array(of: value.maskedPaths) { json.write($0) }
    }
    if !value.obstacles.isEmpty {
      json[record: .unrecorded].array(of: value.obstacles, each: json.write)
    }
    json[record: key].write(json: value.json)
  }
}

extension Envelope {
  fileprivate func json(for key: RecordKey) -> JSONValue? {
    switch key {
    case .seq: sequenceNumber.map { .number(String($0)) }
    case .time: time?.json
    case .seed: seed.map { .number(String($0)) }
    case .action, .masked, .unrecorded, .state, .unencodable, .stopped, .refold, .timestamp, .meta,
      .type:
      nil
    }
  }
}

extension Timestamp {
  /// On its own clock, unless only a number can give it exactly.
  fileprivate var json: JSONValue {
    let text = ByteBuffer()
    return text.append(iso8601: self, fewestDigits: 3)
      ? .string(text.string) : .number(sinceReferenceDate.description)
  }
}

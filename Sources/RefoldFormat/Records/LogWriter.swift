/// An action, a state or a patch as it goes into a record. All its texts are JSON.
package struct WrittenValue {
  package let json: String
  /// Beside a state or its patch, the same for the recorded properties.
  package var properties: String?
  package var maskedPaths: [String] = []
  package var obstacles: [Obstacle] = []
  /// The values in it whose types are not the declared ones.
  package var exceptions: String?
  /// The types that the file has not described before.
  package var types: String?

  package init(json: String) {
    self.json = json
  }
}

/// What the record after an action says of it, besides its changes.
package struct StepEnding {
  package var nanoseconds: Int?
  /// The first of some earlier actions whose changes are among these, since no state came with them.
  package var since: Int?
  /// Whether another call was under way, so that changes may be laid to the wrong one.
  package var overlaps: Bool = false

  package init() {}
}

/// Writes a log's records, one to a line. Nothing else does.
package struct LogWriter {
  private let json: JSONWriter

  package init(to output: ByteBuffer = ByteBuffer()) {
    json = JSONWriter(to: output)
  }

  package var output: ByteBuffer { json.output }

  package func write(
    _ header: LogHeader, state: WrittenValue?, types: (all: String, roots: String)? = nil
  ) {
    json.record {
      json[record: .refold].write(LogFormat.version)
      json.writeMembers(header.members)
      if let state { write(state, as: .state) }
      guard let types else { return }
      json[record: .typeOf].write(json: types.roots)
      json[record: .types].write(json: types.all)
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

  /// - Parameter isReducing: Promises a record of the action's end. Without that, the app has died in it.
  package func write(action: WrittenValue, in envelope: Envelope, isReducing: Bool = false) {
    record(in: envelope) {
      write(action, as: .action)
      if isReducing { json[record: .reducing].write(true) }
    }
  }

  /// Takes back that promise, when it is written over as many bytes at the record's end.
  package static let retraction: String = "null}\n"

  /// - Parameter changes: `nil` if they are unknown.
  package func write(changes: WrittenValue?, ending: StepEnding, ofAction sequenceNumber: Int) {
    record(in: Envelope(sequenceNumber: sequenceNumber)) { write(changes, ending) }
  }

  package func write(
    changesWithNoAction changes: WrittenValue, ending: StepEnding, in envelope: Envelope
  ) {
    record(in: envelope) {
      json[record: .noAction].write(true)
      write(changes, ending)
    }
  }

  package func write(checkpoint state: WrittenValue, after sequenceNumber: Int) {
    record(in: Envelope(sequenceNumber: sequenceNumber)) { write(state, as: .state) }
  }

  /// - Parameter marker: `unencodable`, `stopped` or `changesStop`.
  package func write(_ marker: RecordKey, because cause: String, in envelope: Envelope) {
    record(in: envelope) { json[record: marker].write(cause) }
  }

  /// Writes a record that was read, with whatever `envelope` has in the place of its own.
  ///
  /// - Parameter isRecorders: Whether its keys are the format's, and not a flat action's own.
  package func write(copyOf original: JSONNode, in envelope: Envelope, isRecorders: Bool = false) {
    guard envelope != Envelope() else {
      json.write(original)
      return output.append("\n")
    }
    record(in: envelope) {
      for key in original.children {
        let known = RecordKey(key)
        if known.map(envelope.has) == true || (isRecorders && known?.isOfRecordingAlone == true) {
          continue
        }
        json[escaped: key.content].write(key.value)
      }
    }
  }

  private func record(in envelope: Envelope, _ writeRest: () -> Void) {
    json.record {
      if let number = envelope.sequenceNumber { json[record: .seq].write(number) }
      if let time = envelope.time { json[record: .time].write(time) }
      if let seed = envelope.seed {
        json[record: .seed].beginValue()
        output.append(digits: seed)
      }
      writeRest()
    }
  }

  private func write(_ changes: WrittenValue?, _ ending: StepEnding) {
    if let nanoseconds = ending.nanoseconds { json[record: .nanoseconds].write(nanoseconds) }
    if ending.overlaps { json[record: .overlaps].write(true) }
    guard let changes else { return json[record: .changes].writeNull() }
    if let since = ending.since { json[record: .since].write(since) }
    write(changes, as: .changes)
  }

  private func write(_ value: WrittenValue, as key: RecordKey) {
    if !value.maskedPaths.isEmpty {
      json[record: .masked].array(of: value.maskedPaths) { json.write($0) }
    }
    if !value.obstacles.isEmpty {
      json[record: .unrecorded].array(of: value.obstacles, each: json.write)
    }
    json[record: key].write(json: value.json)
    if let properties = value.properties { json[record: .properties].write(json: properties) }
    if let exceptions = value.exceptions { json[record: .as].write(json: exceptions) }
    if let types = value.types { json[record: .types].write(json: types) }
  }
}

extension Envelope {
  fileprivate func has(_ key: RecordKey) -> Bool {
    (key == .seq && sequenceNumber != nil) || (key == .time && time != nil)
      || (key == .seed && seed != nil)
  }
}

extension JSONWriter {
  /// On its own clock, unless only a number can give it exactly.
  fileprivate func write(_ time: Timestamp) {
    let start = output.count
    var isExact = false
    quoted { isExact = output.append(iso8601: time, fewestDigits: 3) }
    if isExact { return }
    output.truncate(to: start)
    write(json: time.sinceReferenceDate.description)
  }
}

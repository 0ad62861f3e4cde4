extension Script {
  /// How a log that `shrink` wrote begins.
  package static let shrunkSignature: String = "{\"refold\":\(LogFormat.version),\"shrunk\":true,"

  /// A log of these actions that needs no options to replay: the header kept, one record a line,
  /// `seq` renumbered, and each action with the context that it had.
  package func asLog(madeFrom log: Log, isShrunk: Bool) throws -> [UInt8] {
    let json = JSONWriter(to: ByteBuffer())
    try json.writeHeader(of: log, isShrunk: isShrunk)
    let (records, text) = (
      ScriptRecords(ScriptCursor(self, in: log.context), of: log), ByteBuffer()
    )
    var sequenceNumber = 0
    while let entry = try records.readRecord(into: text) {
      let record = try JSONDocument(text.array, fileName: log.name, line: entry.stamp.line)
      text.drain()
      if entry.hasSequenceNumber { sequenceNumber += 1 }
      withExtendedLifetime(record) {
        write(
          record.root, as: entry, numbered: sequenceNumber, pinsContext: log.feature.usesContext,
          with: json)
      }
      json.output.append("\n")
    }
    return json.output.array
  }

  /// - Parameter pinsContext: Whether to write out a seed and a time that the record had only by its place.
  private func write(
    _ record: JSONNode, as entry: Entry, numbered number: Int, pinsContext: Bool,
    with json: JSONWriter
  ) {
    let inheritedTime = pinsContext && entry.stamp.time == nil ? entry.stamp.now : nil
    let needsSeed = pinsContext && !entry.hasSeed
    guard entry.hasSequenceNumber || needsSeed || inheritedTime != nil else {
      return json.write(record)
    }
    let needsEnvelope = needsSeed && !entry.isEnveloped
    json.object {
      if entry.hasSequenceNumber { json["seq"].write(number) }
      if needsSeed { json["seed"].write(Int(entry.stamp.seed)) }
      let time = needsEnvelope ? entry.stamp.now : inheritedTime
      if let time { json["time"].write(time) }
      guard !needsEnvelope else { return json["action"].write(record) }
      for key in record.children {
        let isRewritten =
          (entry.hasSequenceNumber && key.spells("seq")) || (time != nil && key.spells("time"))
        if !isRewritten { json[escaped: key.content].write(key.value) }
      }
    }
  }
}

extension JSONWriter {
  /// The header of a log that starts as `log` does.
  func writeHeader(of log: Log, isShrunk: Bool, adding extra: [String: JSONValue] = [:]) throws {
    var members =
      try log.header.flatMap { try JSONDocument($0.json, fileName: log.name).value.members } ?? [:]
    (members["refold"], members["shrunk"]) = (nil, nil)
    members["feature"] = .string(log.feature.name)
    if log.header?.dates == nil, let dates = log.reference.dates {
      members["dates"] = .string(dates.rawValue)
    }
    if let file = log.reference.initialState {
      members["state"] = try JSONDocument(log.context[file]).value
      if members["dates"] != nil {
        members["stateDates"] = .string(DateNumbers.foundation.rawValue)
      }
    }
    record {
      self["refold"].write(LogFormat.version)
      if isShrunk { self["shrunk"].write(true) }
      writeMembers(members.merging(extra) { $1 })
    }
  }

  /// Writes a time on its own clock, unless only a number can give it exactly.
  func write(_ time: Timestamp) {
    let text = ByteBuffer()
    guard text.append(iso8601: time, fewestDigits: 3) else {
      return write(json: time.sinceReferenceDate.description)
    }
    write(text.string)
  }
}

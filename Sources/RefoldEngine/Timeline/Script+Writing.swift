extension Script {
  /// A log of these actions that needs no options to replay: the header kept, one record a line,
  /// `seq` renumbered, and each action with the context that it had.
  package func asLog(madeFrom log: Log, isShrunk: Bool) throws -> [UInt8] {
    let (writer, text) = (try log.derivedWriter { $0.isShrunk = isShrunk }, ByteBuffer())
    let records = ScriptRecords(ScriptCursor(self, in: log.context), of: log)
    var sequenceNumber = 0
    while let entry = try records.readRecord(into: text) {
      var changed = try log.feature.usesContext ? entry.contextLeftUnsaid : Envelope()
      if entry.stamp.envelope.sequenceNumber != nil {
        sequenceNumber += 1
        changed.sequenceNumber = sequenceNumber
      }
      try JSONTape.reading(text.array) { record in
        let isRecorders = log.opening?.header.mayHaveChanges == true && record[.seq] != nil
        guard changed.seed != nil, !entry.isEnveloped, !isRecorders else {
          return writer.write(copyOf: record, in: changed, isRecorders: isRecorders)
        }
        changed.time = entry.stamp.now
        writer.write(action: WrittenValue(json: record.compact), in: changed)
      }
      text.drain()
    }
    return writer.output.array
  }
}

extension Script.Entry {
  /// The seed and the time that its record had only by its place.
  fileprivate var contextLeftUnsaid: Envelope {
    Envelope(
      time: stamp.envelope.time == nil ? stamp.now : nil,
      seed: stamp.envelope.seed == nil ? stamp.seed : nil)
  }
}

extension Log {
  /// A writer that has written the header of a log that starts as this one does.
  func derivedWriter(adjusting adjust: (inout LogHeader) -> Void) throws -> LogWriter {
    var (header, state) = (opening?.header ?? LogHeader(), opening?.state)
    header.feature = try feature.name
    if opening?.dates == nil { header.dates = reference.dates }
    if let file = reference.initialState {
      state = try JSONDocument(context[file])
      if header.dates != nil { header.stateDates = .foundation }
    }
    adjust(&header)
    let writer = LogWriter()
    writer.write(derived: header, state: state?.value)
    return writer
  }
}

/// What a record says of its action. It travels whole, from the file to the step and back to a file.
package struct Envelope: Codable, Equatable, BitwiseCopyable {
  package var sequenceNumber: Int?
  package var time: Timestamp?
  /// What the action's context draws its ids from.
  package var seed: UInt64?

  package init(sequenceNumber: Int? = nil, time: Timestamp? = nil, seed: UInt64? = nil) {
    self.sequenceNumber = sequenceNumber
    self.time = time
    self.seed = seed
  }
}

/// What is known of an action besides its value. It stays with the action when others are dropped.
package struct Stamp: Codable, Equatable, BitwiseCopyable {
  /// 0 for an action that is in no file.
  package var line: Int
  package var envelope: Envelope = Envelope()
  /// What its context calls now: its own time, or else the last that was given.
  package var now: Timestamp?
  /// Its record's seed, or else its step's number in the log that it comes from.
  package var seed: UInt64 = 0

  package init(line: Int = 0) {
    self.line = line
  }

  package var context: ActionContext {
    ActionContext(now: now?.date ?? Date(timeIntervalSinceReferenceDate: 0), seed: seed)
  }
}

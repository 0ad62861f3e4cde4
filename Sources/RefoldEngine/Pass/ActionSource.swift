/// Where a pass gets its actions. Its subclasses read a log, or a script made from one.
class ActionSource {
  final let reader: LogReader
  /// That of the latest action or gap.
  @exclusivity(unchecked) final var stamp: Stamp = Stamp()

  init(reading reader: LogReader) {
    self.reader = reader
  }

  init(withNoActionsOf log: Log) {
    reader = LogReader(
      RecordScanner(MemorySource([]), fileName: log.name), format: log.format,
      options: LogReader.Options())
  }

  /// What the source has left out so far.
  var caveats: [Caveat] { [] }

  /// `nil` at the end. A gap takes a step, as an action does.
  func next() throws -> LogReader.Event? { try reader.next() }
}

/// What is known of an action besides its value. It stays with the action when others are dropped.
package struct Stamp: Codable, Equatable, BitwiseCopyable {
  /// 0 for an action that is in no file.
  package var line: Int = 0
  /// The time in its record.
  package var time: Timestamp?
  /// What its context calls now: its own time, or else the last that was given.
  var now: Timestamp?
  /// Its record's seed, or else its step's number in the log that it comes from.
  var seed: UInt64 = 0

  var context: ActionContext {
    ActionContext(now: now?.date ?? Date(timeIntervalSinceReferenceDate: 0), seed: seed)
  }

  /// Becomes the stamp of the next action, which is step `number`.
  @inline(__always)
  mutating func advance(to record: Record, number: Int) {
    line = record.line
    time = record.time
    if let time = record.time { now = time }
    seed = record.seed ?? UInt64(truncatingIfNeeded: number)
  }
}

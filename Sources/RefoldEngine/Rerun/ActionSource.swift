/// Where a rerun gets its actions. Its subclasses read a log, or a script made from one.
class ActionSource {
  final let reader: LogReader
  /// `nil` unless the app's own states are to be followed through its changes.
  @exclusivity(unchecked) final var follower: StateFollower?

  init(reading reader: LogReader) {
    self.reader = reader
  }

  /// What the source has left out so far.
  var caveats: [Caveat] { [] }

  /// `nil` at the end. A gap takes a step, as an action does.
  func next() throws -> LogReader.Event? { try reader.next() }

  /// Turns the stamp of the step before into that of the latest action or gap.
  func advance(_ stamp: inout Stamp, toStep number: Int) {
    stamp.advance(to: reader.latest, number: number)
  }
}

extension Stamp {
  /// Becomes the stamp of the next action, which is step `number`.
  mutating func advance(to record: Record, number: Int) {
    (line, envelope) = (record.line, record.envelope)
    if let time = envelope.time { now = time }
    seed = envelope.seed ?? UInt64(truncatingIfNeeded: number)
  }
}

/// Where a pass gets its actions. Its subclasses read a log, or a script made from one.
class ActionSource {
  final let reader: LogReader
  /// That of the latest action or gap.
  @exclusivity(unchecked) final var stamp: Stamp = Stamp()

  init(reading reader: LogReader) {
    self.reader = reader
  }

  /// What the source has left out so far.
  var caveats: [Caveat] { [] }

  /// `nil` at the end. A gap takes a step, as an action does.
  func next() throws -> LogReader.Event? { try reader.next() }
}

extension Stamp {
  @inline(__always)
  mutating func advance(to record: Record, number: Int) {
    advance(to: record.envelope, atLine: record.line, number: number)
  }
}

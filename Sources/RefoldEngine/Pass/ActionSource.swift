/// Where a pass gets its actions: a log, or a script made from one.
protocol ActionSource: AnyObject {
  /// `nil` at the end.
  func next() throws -> SourceEvent?
  /// Destroys the latest action now, for one that holds an object which the app would have let go of.
  func releaseAction()
  /// What the source has left out so far.
  var caveats: [Caveat] { get }
}

enum SourceEvent {
  /// The action is valid until the next event.
  case action(Slot, Stamp)
  /// A state that the app recorded after the latest action.
  case checkpoint(line: Int, in: LogReader)
  /// A state that stands for actions that are missing. It takes a step, as an action does.
  case gap(Stamp, in: LogReader)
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

  /// The stamp of the record that follows the action with this one, as step `number`.
  func next(for record: Record, number: Int) -> Stamp {
    Stamp(
      line: record.line, time: record.time, now: record.time ?? now,
      seed: record.seed ?? UInt64(number))
  }
}

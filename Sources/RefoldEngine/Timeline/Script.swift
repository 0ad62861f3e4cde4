/// A list of actions made from a log's by dropping some and adding others.
///
/// It holds no action, only where each is in the log, so it is small enough to be part of a job.
package struct Script: Equatable {
  /// Where one action's record is, and what reading it showed.
  package struct Entry: Codable, Equatable, BitwiseCopyable {
    package var stamp: Stamp
    let offset: Int
    let length: Int
    let isEnveloped: Bool

    init(_ record: Record, stamp: Stamp) {
      self.stamp = stamp
      offset = record.offset
      length = record.length
      isEnveloped = record.isEnveloped
    }
  }

  /// An action that is in no log.
  package struct Addition: Codable, Equatable {
    let json: String
    var entry: Entry
  }

  enum Piece: Equatable {
    /// The log's actions at these places, counted from 0.
    case recorded(Range<Int>)
    case added(Addition)

    var count: Int { if case .recorded(let range) = self { range.count } else { 1 } }
  }

  /// A file of the entries of all the log's actions.
  let index: SharedInput
  var pieces: [Piece]

  package var count: Int { pieces.reduce(0) { $0 + $1.count } }

  /// Only the log's actions at these places.
  func keeping(_ places: [Int]) -> Script {
    var runs: [Range<Int>] = []
    for place in places {
      if let last = runs.last, last.upperBound == place {
        runs[runs.count - 1] = last.lowerBound..<place + 1
      } else {
        runs.append(place..<place + 1)
      }
    }
    return Script(index: index, pieces: runs.map(Piece.recorded))
  }

  package func removing(step: Int) -> Script {
    Script(index: index, pieces: pieces(in: 0..<step - 1) + pieces(in: step..<count))
  }

  package func inserting(_ addition: Addition, afterStep step: Int) -> Script {
    Script(
      index: index, pieces: pieces(in: 0..<step) + [.added(addition)] + pieces(in: step..<count))
  }

  /// The pieces for the actions at these places in the script.
  func pieces(in wanted: Range<Int>) -> [Piece] {
    var start = 0
    return pieces.compactMap { piece in
      defer { start += piece.count }
      let overlap = (start..<start + piece.count).clamped(to: wanted)
      guard !overlap.isEmpty else { return nil }
      guard case .recorded(let range) = piece else { return piece }
      let first = range.lowerBound + overlap.lowerBound - start
      return .recorded(first..<first + overlap.count)
    }
  }

  func entries(in context: JobContext) throws -> [Entry] {
    var cursor = ScriptCursor(self, in: context)
    var entries: [Entry] = []
    while let (entry, _) = try cursor.next() { entries.append(entry) }
    return entries
  }

  /// The step that a moment means: the last one up to its end, as everywhere else.
  package func stepNumber(at moment: Moment, in log: Log) throws -> Int {
    if let number = moment.stepNumber { return number }
    var (range, cursor, number) = (StepRange(to: moment), ScriptCursor(self, in: log.context), 0)
    while let (entry, _) = try cursor.next(),
      range.side(ofStep: number + 1, at: entry.stamp.envelope.time) != .after
    {
      number += 1
    }
    try range.confirm(lastStep: number, in: log.name)
    return number
  }
}

/// How two states differ.
package struct StateDifference: Codable {
  package struct SpelledChanges: Codable {
    package let text: String
    package let patch: String
    package let isEmpty: Bool

    package init(_ diff: StateDiff, style: Style) {
      text = Pen.string(in: style) { $0.writeList(of: diff) }
      patch = JSONWriter.string { $0.write(patch: diff.patch, using: diff.arena) }
      isEmpty = diff.changes.isEmpty
    }
  }

  /// `nil` if a log halts before its moment.
  package var changes: SpelledChanges?
  /// One for each log.
  package var verdicts: [Verdict]

  package init(changes: SpelledChanges? = nil, verdicts: [Verdict] = []) {
    self.changes = changes
    self.verdicts = verdicts
  }
}

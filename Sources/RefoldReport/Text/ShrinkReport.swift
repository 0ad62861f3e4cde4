/// What shrinking a log came to.
package struct ShrinkReport {
  private let failure: Failure
  private let originalCount: Int
  /// The lines of the original log that the kept actions were on.
  private let keptLines: [Int]
  private let isComplete: Bool
  private let path: String

  package init(
    failure: Failure, originalCount: Int, keptLines: [Int], isComplete: Bool, path: String
  ) {
    self.failure = failure
    self.originalCount = originalCount
    self.keptLines = keptLines
    self.isComplete = isComplete
    self.path = path
  }

  package func write(with pen: Pen) {
    let what = failure.isCrash ? "the reducer crashes" : "\(failure.invariant) is violated"
    pen.line(
      "✗ \(what) at \(failure.action ?? "")" + (failure.reason.map { ": " + $0 } ?? ""), in: .red)
    let lines =
      keptLines.prefix(12).map(String.init).joined(separator: ", ")
      + (keptLines.count > 12 ? ", …" : "")
    pen.line(
      "Kept \(grouped(keptLines.count)) of \(counted(originalCount, "action")), from line\(keptLines.count == 1 ? "" : "s") \(lines)"
    )
    if !isComplete {
      pen.line("Interrupted: this is the best so far, and may shrink further", in: .yellow)
    }
    if path != "-" { pen.line("Wrote " + path) }
  }

  package var json: JSONValue {
    .object([
      "invariant": .string(failure.invariant), "action": JSONValue(failure.action),
      "reason": JSONValue(failure.reason),
      "originalSteps": JSONValue(originalCount), "steps": JSONValue(keptLines.count),
      "lines": .array(keptLines.map { JSONValue($0) }), "minimal": .bool(isComplete),
    ])
  }
}

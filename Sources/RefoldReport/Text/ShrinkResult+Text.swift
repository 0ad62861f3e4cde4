extension ShrinkResult {
  /// - Parameter path: The file that the shrunk log went to, if it was one.
  package func write(with pen: Pen, path: String?) {
    let failure = finding.failure
    let event = failure.halt?.event ?? "\(failure.name) is violated"
    pen.line(
      "✗ \(event) at \(finding.action ?? "")" + (failure.reason.map { ": " + $0 } ?? ""), in: .red)
    pen.line(
      "Kept \(grouped(keptLines.count)) of \(counted(originalCount, "action")), "
        + "from line\(keptLines.count == 1 ? "" : "s") \(listed(keptLines, atMost: 12))")
    pen.write(caveats)
    if !isMinimal {
      pen.line("Interrupted: this is the best so far, and may shrink further", in: .yellow)
    }
    if let path { pen.line("Wrote " + path) }
  }
}

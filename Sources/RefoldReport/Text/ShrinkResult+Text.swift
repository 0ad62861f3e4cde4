extension ShrinkResult {
  package static let dataNotice: String =
    "It holds data from the log; --anonymize replaces its texts"

  /// - Parameter path: The file that the shrunk log went to, if it was one.
  package func write(with pen: Pen, path: String?) {
    pen.line("✗ " + finding.headline, in: .red)
    pen.line(
      "Kept \(grouped(keptLines.count)) of \(counted(originalCount, "action")), "
        + "from line\(keptLines.count == 1 ? "" : "s") \(listed(keptLines, atMost: 12))")
    pen.write(caveats)
    if !isMinimal {
      pen.line("Interrupted: this is the best so far, and may shrink further", in: .yellow)
    }
    if let path { pen.line("Wrote " + path) }
    guard let anonymity else {
      return pen.line(Self.dataNotice)
    }
    pen.line("Replaced \(counted(anonymity.replacedCount, "text")). Numbers are as they were")
    for (kind, texts) in [("Texts", anonymity.keptTexts), ("Keys", anonymity.keptKeys)]
    where !texts.isEmpty {
      pen.line(
        "\(kind) that had to stay: "
          + texts.map { JSONValue.string($0).description }.joined(separator: ", "))
    }
  }
}

extension JSONTape {
  /// Counts characters, as an editor does.
  func column(at offset: Int) -> Int {
    let lineEnd = contents[..<offset].lastIndex(of: 0x0A)
    let before = contents[((lineEnd ?? -1) + 1)..<offset]
    let mark = before.starts(with: Tokenizer.byteOrderMark) ? 1 : 0
    return (lineEnd == nil ? firstColumn : 1) + before.count { !UTF8.isContinuation($0) } - mark
  }

  /// Describes a fault at `offset` in the value that spans `range` and begins on `line`.
  func problem(_ fault: Fault, at offset: Int, in range: Range<Int>, line: Int) -> LogProblem {
    let text = contents
    var first = max(range.lowerBound, offset - 60)
    var last = max(offset, min(range.upperBound, offset + 40))
    while first < offset, UTF8.isContinuation(text[first]) { first += 1 }
    while last > offset, last < text.count, UTF8.isContinuation(text[last]) { last -= 1 }
    let lineStart = text[first..<offset].lastIndex(of: 0x0A).map { $0 + 1 }
    let lineEnd = text[offset..<last].firstIndex { $0 == 0x0A || $0 == 0x0D }
    let before = String(decoding: text[(lineStart ?? first)..<offset], as: UTF8.self)
    let after = String(decoding: text[offset..<(lineEnd ?? last)], as: UTF8.self)
    return LogProblem(
      fault, file: fileName, line: line + text[range.lowerBound..<offset].count { $0 == 0x0A },
      column: hasColumns ? column(at: offset) : nil,
      excerpt: LogProblem.Excerpt(
        before: (lineStart == nil && first > range.lowerBound ? "…" : "") + before,
        after: after + (lineEnd == nil && last < range.upperBound ? "…" : "")))
  }

  /// Describes bad JSON, with a guess at what a person or a console did to it.
  func problem(_ failure: Tokenizer.Failure, from start: Int, line: Int) -> LogProblem {
    let rest = contents[failure.offset...]
    let fault = Fault.syntax(failure.fault.refined(byText: rest.prefix(40)))
    if fault.isArchive { return LogProblem(fault, file: fileName) }
    return problem(fault, at: failure.offset, in: start..<buffer.count, line: line)
  }
}

extension Pen {
  package enum Severity: String {
    case error, warning, note
  }

  /// `file:line:column: error: cause`, then the offending text with a caret under the place.
  package func write(_ problem: LogProblem, as severity: Severity) {
    write(problem.location + ": ", in: .bold)
    write(severity, problem.cause)
    guard let excerpt = problem.excerpt else { return }
    writeCaret(between: excerpt.before, and: excerpt.after)
  }

  /// Any error, in its most helpful form.
  package func write(_ error: any Error, program: String?) {
    if let problem = error as? LogProblem { return write(problem, as: .error) }
    if let halt = error as? Halt { return write(halt.problem(action: nil), as: .error) }
    if let error = error as? FileError {
      return write(LogProblem(.unreadable(error.cause), file: error.path), as: .error)
    }
    if let program { write(program + ": ", in: .bold) }
    guard let error = error as? ExpressionError else { return write(.error, "\(error)") }
    write(.error, error.cause)
    let text = error.source.unicodeScalars
    writeCaret(
      between: String(text.prefix(error.offset).suffix(60)),
      and: String(text.dropFirst(error.offset).prefix(60)))
  }

  package func write(_ severity: Severity, _ message: String) {
    write(severity.rawValue + ": ", in: severity == .error ? .red : .yellow)
    line(message)
  }

  private func writeCaret(between before: String, and after: String) {
    line("  " + before + after)
    let width = before.escaped(.terminal).reduce(0) { $0 + ($1.isWide ? 2 : 1) }
    output.append(UInt8(ascii: " "), times: 2 + width)
    line("^", in: .green)
  }
}

extension Character {
  /// Whether a terminal gives it two cells.
  fileprivate var isWide: Bool {
    guard let scalar = unicodeScalars.first else { return false }
    return scalar.properties.isEmojiPresentation || scalar.properties.isIdeographic
      || [0x3040...0x30FF, 0xAC00...0xD7A3, 0xFF01...0xFF60].contains {
        $0.contains(Int(scalar.value))
      }
  }
}

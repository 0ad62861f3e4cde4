/// Something wrong with a log, a state file or an expectation, and where it is.
public struct LogProblem: Error, Equatable, Codable, CustomStringConvertible {
  /// The text on either side of the fault, on its line.
  package struct Excerpt: Equatable, Codable {
    package var before: String
    package var after: String
  }

  /// The file, as it was named.
  public let file: String
  /// Counted from 1; `nil` where the problem is the file as a whole.
  public let line: Int?
  /// Counted in characters from 1.
  public let column: Int?
  package let fault: Fault
  package let excerpt: Excerpt?

  package init(
    _ fault: Fault, file: String, line: Int? = nil, column: Int? = nil, excerpt: Excerpt? = nil
  ) {
    self.fault = fault
    self.file = file
    self.line = line
    self.column = column
    self.excerpt = excerpt
  }

  /// `file:line:column`, as far as they are known.
  public var location: String {
    ([file] + [line, column].compactMap { $0.map(String.init) }).joined(separator: ":")
  }

  /// What is wrong and, where that is known, what to do about it.
  public var cause: String { fault.description }

  package func with(cause: String) -> LogProblem {
    LogProblem(.unreadable(cause), file: file, line: line, column: column, excerpt: excerpt)
  }

  public var description: String { "\(location): error: \(cause)" }
}

/// Reads an expectation or a transcript step by step, applying its patches to rebuild each state.
struct TranscriptReader {
  private(set) var number: Int = -1
  private(set) var action: String?
  private(set) var state: JSONValue = .null
  private(set) var properties: [String: JSONValue] = [:]
  private(set) var failures: Set<String> = []
  /// Where the current step is in the file.
  private(set) var line: Int = 0

  private let fileName: String
  private var rest: ArraySlice<UInt8>
  private var linesRead: Int = 0
  private var upcoming: JSONValue?

  init(_ bytes: [UInt8], fileName: String) throws(LogProblem) {
    self.fileName = fileName
    self.rest = bytes[...]
    guard let version = try readLine()?[Transcript.versionKey] else {
      throw problem("it does not start with a version line")
    }
    guard version.integer == Transcript.version else {
      throw LogProblem(.newerFormat(found: version.text), file: fileName, line: linesRead)
    }
    upcoming = try readLine()
    guard upcoming != nil else { throw problem("it has no steps") }
  }

  /// Moves to the next step; false at the end.
  mutating func advance() throws(LogProblem) -> Bool {
    guard let record = upcoming else { return false }
    number += 1
    line = linesRead
    guard record["step"]?.integer == number else { throw problem("expected step \(number)") }
    action = record["action"]?.string
    if number == 0 {
      guard let initial = record["state"] else { throw problem("step 0 has no state") }
      state = initial
    } else {
      guard let changes = record["changes"]?.elements else {
        throw problem("the step has no changes")
      }
      for change in changes where !state.apply(change) {
        throw problem("a change does not fit the state before it")
      }
    }
    properties.merge(record["properties"]?.members ?? [:]) { _, new in new }
    failures = Self.failures(in: record)
    upcoming = try readLine()
    // A divergence has a line of its own, after its step's.
    while let extra = upcoming, extra["step"]?.integer == number, extra["divergence"] != nil {
      // Accepting one field's divergence must not accept another's.
      for change in extra["divergence"]?.elements ?? [] {
        let field = change["path"]?.string?.split(separator: "/").first
        failures.insert("\(Violation.divergence.string) at \(field ?? "state")")
      }
      upcoming = try readLine()
    }
    return true
  }

  private static func failures(in record: JSONValue) -> Set<String> {
    Set(record["violations"]?.elements?.compactMap(\.string) ?? [])
  }

  private mutating func readLine() throws(LogProblem) -> JSONValue? {
    while !rest.isEmpty {
      let end = rest.firstLineEnd ?? rest.endIndex
      let text = Array(rest[..<end])
      rest = rest[end...].dropFirst()
      linesRead += 1
      if !JSONDocument.isBlank(text) {
        return try JSONDocument(text, fileName: fileName, line: linesRead).value
      }
    }
    return nil
  }

  private func problem(_ cause: String) -> LogProblem {
    LogProblem(.malformedExpectation(cause), file: fileName, line: max(1, linesRead))
  }
}

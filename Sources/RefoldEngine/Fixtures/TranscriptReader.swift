/// Reads an expectation or a transcript step by step, applying its patches to rebuild each state.
struct TranscriptReader {
  /// A halt, as an expectation records it.
  struct RecordedHalt {
    let kind: String
    /// `nil` in an expectation that says no more than that there was a crash.
    let culprit: String?
    let trap: Trap?

    func mayBeSame(as other: RecordedHalt) -> Bool {
      guard kind == other.kind, culprit != nil, other.culprit != nil else {
        return kind == other.kind
      }
      guard let trap, let otherTrap = other.trap else { return culprit == other.culprit }
      return culprit == other.culprit && trap.mayBeSame(as: otherTrap)
    }

    var words: String {
      kind + (culprit.map { " in " + $0 } ?? "") + (trap.map { ", by \($0)" } ?? "")
    }
  }

  let isOlderFormat: Bool
  /// The types of record that `decode` skipped.
  let skippedTypes: Set<String>
  private(set) var number: Int = -1
  private(set) var action: String?
  private(set) var state: JSONValue = .null
  private(set) var properties: JSONMembers = JSONMembers()
  /// The names of the step's violations and divergences.
  private(set) var failures: Set<String> = []
  private(set) var halt: RecordedHalt?
  /// Where the current step is in the file.
  private(set) var line: Int = 0
  /// The step's own record.
  private(set) var record: JSONValue = .null

  private var lines: Lines
  private var upcoming: JSONValue?

  init(_ bytes: [UInt8], fileName: String) throws(LogProblem) {
    lines = Lines(rest: bytes[...], fileName: fileName)
    guard let header = try lines.next(), let version = header[LogFormat.expectationKey] else {
      throw lines.problem("it does not start with a version line")
    }
    guard let number = version.integer, (1...LogFormat.expectationVersion).contains(number) else {
      throw LogProblem(
        .format(.newerFormat(found: version.description, newest: LogFormat.expectationVersion)),
        file: fileName,
        line: lines.count)
    }
    isOlderFormat = number < LogFormat.expectationVersion
    skippedTypes = Set(header["skipped"]?.elements?.compactMap(\.string) ?? [])
    upcoming = try lines.next()
    guard upcoming != nil else { throw lines.problem("it has no steps") }
  }

  /// Moves to the next step; false at the end.
  mutating func advance() throws(LogProblem) -> Bool {
    guard let next = upcoming else { return false }
    record = next
    line = lines.count
    number += 1
    guard record["step"]?.integer == number else { throw lines.problem("expected step \(number)") }
    action = record["action"]?.string
    try readState()
    for (name, value) in record["properties"]?.members ?? JSONMembers() { properties[name] = value }
    readFailures()
    upcoming = try lines.next()
    // A divergence has a line of its own, after its step's.
    while let extra = upcoming, extra["step"]?.integer == number, extra["divergence"] != nil {
      // Accepting one field's divergence must not accept another's.
      for change in extra["divergence"]?.elements ?? [] {
        let field = change["path"]?.string?.split(separator: "/").first
        failures.insert("\(Failure.divergence.name) at \(field ?? "state")")
      }
      upcoming = try lines.next()
    }
    return true
  }

  private mutating func readState() throws(LogProblem) {
    if number == 0 {
      guard let initial = record["state"] else { throw lines.problem("step 0 has no state") }
      state = initial
      return
    }
    guard let changes = record["changes"]?.elements else {
      throw lines.problem("the step has no changes")
    }
    for change in changes where !state.apply(change) {
      throw lines.problem("a change does not fit the state before it")
    }
  }

  private mutating func readFailures() {
    var names = record["violations"]?.elements?.compactMap(\.string) ?? []
    let facts = record["halt"]
    halt = nil
    if let kind = names.first, facts != nil || kind == Halt.Kind.crash.rawValue {
      let cause = facts?["trap"]?.string.flatMap(Trap.Cause.init)
      let trap = cause.map { Trap($0, at: facts?["at"]?.string) }
      halt = RecordedHalt(kind: names.removeFirst(), culprit: facts?["in"]?.string, trap: trap)
    }
    failures = Set(names)
  }

  private struct Lines {
    var rest: ArraySlice<UInt8>
    let fileName: String
    /// How many have been read.
    var count: Int = 0

    mutating func next() throws(LogProblem) -> JSONValue? {
      while !rest.isEmpty {
        let text = Array(rest.prefix { $0 != 0x0A })
        rest = rest.dropFirst(text.count + 1)
        count += 1
        if !JSONDocument.isBlank(text) {
          return try JSONDocument(text, fileName: fileName, line: count, isAnyDepth: true).value
        }
      }
      return nil
    }

    func problem(_ cause: String) -> LogProblem {
      LogProblem(.malformedExpectation(cause), file: fileName, line: max(1, count))
    }
  }
}

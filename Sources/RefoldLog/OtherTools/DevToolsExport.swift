/// A file that Redux DevTools exported, written out as a log.
///
/// It has two shapes: the monitor's own state, with `actionsById`, or `{"payload":"[…]"}`, where a
/// string holds the actions. Each action keeps the line that it has in the file.
package struct DevToolsExport {
  /// The log's header is first, with the state that the export starts from.
  package var log: String { writer.output.string }
  /// How many actions were switched off in the monitor, and so are left out.
  package private(set) var switchedOffCount: Int = 0

  private let writer: LogWriter = LogWriter()
  private let document: JSONDocument
  private var lineCount: Int = 1

  static func isLike(_ record: JSONNode) -> Bool {
    if record.key("actionsById") != nil { return record.key("stagedActionIds") != nil }
    guard let payload = record.key("payload")?.value, payload.kind == .string,
      record.children.allSatisfy({ $0.spells("payload") || $0.spells("preloadedState") }),
      let inner = try? JSONDocument(payload.string, fileName: "")
    else { return false }
    return withExtendedLifetime(inner) {
      inner.root.kind == .array
        ? inner.root.children.allSatisfy { $0.key("type") != nil } : isLike(inner.root)
    }
  }

  /// `nil` if there is more in the input than an export.
  package init?(_ input: Input) throws {
    guard let document = try? JSONDocument(input) else { return nil }
    self.document = document
    let root = document.root
    guard let payload = root.key("payload")?.value, root.key("actionsById") == nil else {
      writeHeader(state: root.key("committedState")?.value)
      try writeStagedActions(of: root, line: document.line)
      return
    }
    let (actions, line) = (try parse(payload), document.line(of: payload))
    let given = root.key("preloadedState")?.value
    let state = try given.flatMap { $0.isText ? try parse($0) : nil }
    defer { withExtendedLifetime((actions, state)) {} }
    writeHeader(state: state?.root ?? given ?? actions.root.key("committedState")?.value)
    guard actions.root.kind == .array else {
      try writeStagedActions(of: actions.root) { _ in line }
      return
    }
    for action in actions.root.children { write(action, at: nil, onLine: line) }
  }

  private func parse(_ string: JSONNode) throws -> JSONDocument {
    do {
      return try JSONDocument(string.string, fileName: "")
    } catch {
      throw document.problem(.malformedExport(error.cause), at: string)
    }
  }

  private func writeHeader(state: JSONNode?) {
    let written = state.flatMap { $0.kind == .null ? nil : WrittenValue(json: $0.compact) }
    writer.write(LogHeader(), state: written)
  }

  private mutating func writeStagedActions(of monitor: JSONNode, line: (JSONNode) -> Int) throws {
    func ids(_ name: StaticString) -> [String] {
      monitor.key(name)?.value.children.map { $0.isText ? $0.string : $0.compact } ?? []
    }
    let entries = monitor.key("actionsById")?.value.children.filter { $0.kind == .key } ?? []
    let entriesByID = Dictionary(entries.map { ($0.string, $0.value) }) { first, _ in first }
    let switchedOff = Set(ids("skippedActionIds"))
    for id in ids("stagedActionIds") {
      guard let entry = entriesByID[id], let action = entry.key("action")?.value else {
        throw document.problem(.malformedExport("'actionsById' lacks the action \(id)"))
      }
      guard !switchedOff.contains(id) else {
        switchedOffCount += 1
        continue
      }
      write(action, at: entry.key("timestamp")?.value, onLine: line(action))
    }
  }

  private mutating func write(_ action: JSONNode, at time: JSONNode?, onLine line: Int) {
    // The record before has ended its line, which this one may have to share.
    writer.output.truncate(to: writer.output.count - 1)
    writer.output.append(UInt8(ascii: "\n"), times: line - lineCount)
    lineCount = max(lineCount, line)
    guard let time else { return writer.write(copyOf: action, in: Envelope()) }
    writer.write(action: WrittenValue(json: action.compact), in: Envelope(time: time.timestamp))
  }
}

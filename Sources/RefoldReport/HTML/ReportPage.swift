/// Builds the self-contained HTML page of a log.
///
/// Each step is a line of JSON in which values are already spelled as text, and the patch is a
/// string of its own, so the browser never holds a user's number in a double.
package final class ReportPage {
  package static let mostActions: Int = 200_000
  /// How every page begins.
  package static let signature: String = String(PageSource.frame.prefix { $0 != "@" })
  private static let largestData: Int = 128 << 20

  private let json: JSONWriter = JSONWriter(to: ByteBuffer(capacity: 1 << 16))
  private let scratch: ByteBuffer = ByteBuffer()
  private var hasStart: Bool = false
  package private(set) var actionCount: Int = 0

  package init() {}

  /// Call this for each step that the page shows, in order.
  package func add(_ step: Step) throws {
    switch step.kind {
    case .start:
      addStart(step.diff.after, atStep: 0, failures: step.failures)
    case .action:
      if !hasStart { addStart(step.diff.before, atStep: step.number - 1, failures: []) }
      try addAction(step)
    case .divergence:
      json.record {
        json["checkpointLine"].write(step.line)
        json["changes"].array { write(step.diff.changes, using: step.diff.arena) }
      }
    }
  }

  package func html(featureName: String, verdict: Verdict) -> [UInt8] {
    let about = JSONWriter.string { json in
      json.record {
        // The page is passed around, and has no need of the folders on its maker's disk.
        json["title"].write(String(verdict.fileName.split(separator: "/").last ?? ""))
        json["feature"].write(featureName)
        json.writeMember(verdict.caveats)
      }
    }
    // `<` is only ever inside a JSON string, where an escape keeps it from closing the element.
    var safeData: [UInt8] = []
    for byte in Array(about.utf8) + json.output.array {
      if byte == UInt8(ascii: "<") { safeData += "\\u003c".utf8 } else { safeData.append(byte) }
    }
    let script = PageSource.modelScript + PageSource.viewScript
    let fillings = [Array(PageSource.styleSheet.utf8), safeData, Array(script.utf8), []]
    return zip(PageSource.frame.split(separator: "@@"), fillings).flatMap { Array($0.utf8) + $1 }
  }

  private func addStart(_ state: Snapshot, atStep number: Int, failures: [Failure]) {
    hasStart = true
    addLine {
      for field in [number, 0, 0] { json.write(field) }
      for field in ["", "", number == 0 ? "initial state" : "state so far"] { json.write(field) }
      json.array(of: failures) { json.write($0.summary) }
      json.array {}
      writeString { StepWriter(forExpectationIn: $0.output).write(state: state, atStep: number) }
    }
  }

  private func addAction(_ step: Step) throws {
    guard actionCount < Self.mostActions, json.output.count < Self.largestData else {
      let limits = "\(grouped(Self.mostActions)) actions or \(Self.largestData >> 20) MiB"
      throw RefoldError(
        .other(
          "a page holds at most \(limits), which step \(step.number) would pass; choose a part with --from and --to"
        ))
    }
    actionCount += 1
    addLine {
      for field in [step.number, step.line, step.nanoseconds ?? 0] { json.write(field) }
      writeString { step.time.map($0.output.append(timeOfDay:)) }
      json.write(step.action?.name.string)
      writeString { $0.writeAction(of: step) }
      json.array(of: step.failures) { json.write($0.summary) }
      json.array { write(step.diff.changes, using: step.diff.arena) }
      writeString { StepWriter(forExpectationIn: $0.output).write(step) }
    }
  }

  private func addLine(_ writeFields: () -> Void) {
    json.array(writeFields)
    json.output.append("\n")
  }

  /// `[path, text]` for each change. The text has a terminal's colour codes, which the page turns
  /// into styles; those in users' own text have been spelled out.
  private func write(_ changes: Changes, using arena: Arena) {
    var style = Style()
    style.usesColor = true
    for change in changes {
      json.array {
        writeString { $0.output.append(path: change.path, using: arena) }
        writeString(style: style) { $0.writeOperation(of: change, using: arena) }
      }
    }
  }

  private func writeString(style: Style = Style(), _ body: (Pen) -> Void) {
    scratch.truncate(to: 0)
    body(Pen(to: scratch, style: style))
    json.quoted { json.output.append(utf8: scratch.bytes, escaping: .json) }
  }
}

/// Writes the data of a log's page, a line of JSON for each step.
///
/// Values are already spelled as text, so the browser never holds a user's number in a double.
package final class PageSteps {
  package static let mostActions: Int = 200_000
  private static let largestData: Int = 128 << 20

  private let json: JSONWriter = JSONWriter(to: ByteBuffer(capacity: 1 << 16))
  private let scratch: ByteBuffer = ByteBuffer()
  private var hasStart: Bool = false
  package private(set) var actionCount: Int = 0

  package init() {}

  package var lines: Bytes { json.output.bytes }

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

  private func addStart(_ state: Snapshot, atStep number: Int, failures: [Failure]) {
    hasStart = true
    addLine {
      for field in [number, 0, 0] { json.write(field) }
      for field in ["", "", number == 0 ? "initial state" : "state so far"] { json.write(field) }
      write(failures)
      json.array {}
      json.array {
        writeSetting(["state"], to: state.state, using: state.arena)
        for property in state.properties {
          writeSetting(
            ["properties", property.name.string], to: property.value, using: state.arena)
        }
      }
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
      write(step.failures)
      json.array { write(step.diff.changes, using: step.diff.arena) }
      json.array {
        json.write(outlinePatch: step.diff.patch, under: "state", using: step.diff.arena)
        json.write(
          outlinePatch: step.diff.propertyChanges, under: "properties", using: step.diff.arena)
      }
      if let doubt = step.doubt { json.write(doubt.words) }
    }
  }

  private func writeSetting(_ path: [String], to value: Value, using arena: Arena) {
    json.array {
      json.write("replace")
      json.array(of: path) { json.write($0) }
      json.write(outlineOf: value, using: arena)
    }
  }

  private func write(_ failures: [Failure]) {
    json.array(of: failures) { failure in
      json.object {
        json["kind"].write(failure.halt == nil ? "violation" : "halt")
        json["name"].write(failure.name)
        json["summary"].write(failure.summary.escaped(.terminal))
      }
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

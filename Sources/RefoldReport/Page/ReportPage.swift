/// Builds the self-contained HTML page of a log.
///
/// Each step is a line of JSON in which values are already spelled as text, and the patch is a
/// string of its own, so the browser never holds a user's number in a double.
package final class ReportPage {
  package static let mostActions: Int = 200_000
  private static let largestData: Int = 128 << 20

  private let data: ByteBuffer = ByteBuffer(capacity: 1 << 16)
  private let scratch: ByteBuffer = ByteBuffer()
  private let feature: AnyFeature
  package private(set) var actionCount: Int = 0
  /// Whether the log has a violation, a divergence or a crash, on the page or not.
  package private(set) var logHasFinding: Bool

  package init(of log: Log, in range: StepRange) throws {
    var options = Fold.Options(.changes)
    options.measuresTime = true
    let fold = try log.fold(options)
    feature = log.feature
    logHasFinding = fold.step.hasViolations
    // The page is passed around, and has no need of the folders on its maker's disk.
    let title = String(log.name.split(separator: "/").last ?? "")
    data.append(
      verbatim: JSONValue.object(["title": .string(title), "feature": .string(feature.name)]).text
        + "\n")
    var range = range
    var side = range.side(ofStep: 0, at: nil)
    let initialViolations = fold.step.violations
    while let event = try fold.next() {
      let step = fold.step
      if case .divergence(let divergence) = event {
        logHasFinding = true
        if side == .inside, actionCount > 0 { add(divergence) }
        continue
      }
      logHasFinding = logHasFinding || step.hasViolations
      side = range.side(ofStep: step.number, at: step.time)
      if side == .after { fold.detail = .outline }
      guard side == .inside else { continue }
      if actionCount == 0 {
        addStart(before: step, violations: step.number == 1 ? initialViolations : [])
      }
      try add(step)
    }
    try range.confirm(lastStep: fold.step.number, in: log.name)
    guard actionCount > 0 else {
      throw RefoldError(.other("no action lies between --from and --to"))
    }
  }

  package var html: [UInt8] {
    // `<` is only ever inside a JSON string, where an escape keeps it from closing the element.
    var safeData: [UInt8] = []
    safeData.reserveCapacity(data.count)
    for byte in data.bytes {
      if byte == UInt8(ascii: "<") { safeData += "\\u003c".utf8 } else { safeData.append(byte) }
    }
    let script = PageSource.modelScript + PageSource.viewScript
    let fillings = [Array(PageSource.styleSheet.utf8), safeData, Array(script.utf8), []]
    return zip(PageSource.frame.split(separator: "@@"), fillings).flatMap { Array($0.utf8) + $1 }
  }

  private func addStart(before step: Step, violations: [Violation]) {
    let number = step.number - 1
    data.append(
      verbatim: "[\(number),0,0,\"\",\"\",\"\(number == 0 ? "initial state" : "state so far")\",")
    finishLine(
      violations: violations, changes: Changes(), using: step.diff.arena
    ) {
      $0.write(state: step.diff.before, atStep: number)
    }
  }

  private func add(_ step: Step) throws {
    guard actionCount < Self.mostActions, data.count < Self.largestData else {
      let limits = "\(grouped(Self.mostActions)) actions or \(Self.largestData >> 20) MiB"
      throw RefoldError(
        .other(
          "a page holds at most \(limits), which step \(step.number) would pass; choose a part with --from and --to"
        ))
    }
    actionCount += 1
    data.append(verbatim: "[\(step.number),\(step.line),\(step.nanoseconds),")
    writeString { pen in
      if let time = step.time { pen.output.append(timeOfDay: time) }
    }
    data.append(",")
    data.append(quoted: step.action?.name.string ?? "", escaping: .json)
    data.append(",")
    writeString { $0.writeAction(of: step) }
    data.append(",")
    finishLine(violations: step.violations, changes: step.diff.changes, using: step.diff.arena) {
      $0.write(step)
    }
  }

  /// A divergence belongs to the step before it.
  private func add(_ divergence: Divergence) {
    data.append(verbatim: "{\"checkpointLine\":\(divergence.line),\"changes\":")
    write(divergence.diff.changes, using: divergence.diff.arena)
    data.append("}\n")
  }

  private func finishLine(
    violations: [Violation], changes: Changes, using arena: Arena, json: (StepJSONWriter) -> Void
  ) {
    data.append(verbatim: JSONValue.array(violations.map { .string($0.summary) }).text + ",")
    write(changes, using: arena)
    data.append(",")
    writeString { json(StepJSONWriter(to: $0.output, of: feature, lines: false, timings: false)) }
    data.append("]\n")
  }

  /// `[path, text]` for each change. The text has a terminal's colour codes, which the page turns
  /// into styles; those in users' own text have been spelled out.
  private func write(_ changes: Changes, using arena: Arena) {
    data.append("[")
    for (index, change) in changes.enumerated() {
      data.append(index == 0 ? "[" : ",[")
      writeString { $0.output.append(path: change.path, using: arena) }
      data.append(",")
      var style = Style()
      style.usesColor = true
      writeString(style: style) { $0.writeOperation(of: change, using: arena) }
      data.append("]")
    }
    data.append("]")
  }

  private func writeString(style: Style = Style(), _ body: (Pen) -> Void) {
    scratch.truncate(to: 0)
    body(Pen(to: scratch, style: style))
    data.append(quoted: scratch.string, escaping: .json)
  }
}

import RefoldDiff

/// Writes steps as lines of JSON, for `replay` and for expectations.
@MainActor
package struct StepJSONWriter {
  private let output: ByteBuffer
  private let properties: [Name]
  private let includesLines: Bool
  private let includesTimings: Bool

  package init(to output: ByteBuffer, of feature: AnyFeature, lines: Bool, timings: Bool) {
    self.output = output
    self.properties = feature.properties.map(\.name)
    self.includesLines = lines
    self.includesTimings = timings
  }

  /// The line that the patches after it start from.
  package func write(state snapshot: Snapshot, atStep number: Int, violations: [Violation] = []) {
    let json = JSONWriter(to: output, using: snapshot.arena)
    begin(number, line: nil)
    output.append(",\"state\":")
    json.write(snapshot.state)
    write(properties: Array(properties.indices), of: snapshot, with: json)
    end(with: violations, using: json)
  }

  package func write(_ step: Step) {
    let diff = step.diff
    let json = JSONWriter(to: output, using: diff.arena)
    begin(step, using: json)
    if let payload = step.action?.payload {
      output.append(",\"payload\":")
      json.write(payload)
    }
    if includesTimings {
      output.append(",\"nanoseconds\":")
      output.append(integer: step.nanoseconds)
    }
    output.append(",\"changes\":")
    json.write(diff.stateChanges)
    write(properties: diff.changedProperties, of: diff.after, with: json)
    end(with: step.violations, using: json)
  }

  /// Needs no snapshot, so that a signal handler can call it.
  package func write(crashAt step: Step) {
    begin(step, using: JSONWriter(to: output, using: step.diff.arena))
    output.append(",\"changes\":[],\"violations\":[\"crash\"]}\n")
  }

  package func write(_ divergence: Divergence, afterStep number: Int) {
    begin(number, line: divergence.line)
    output.append(",\"changes\":[],\"divergence\":")
    let json = JSONWriter(to: output, using: divergence.diff.arena)
    json.write(divergence.diff.stateChanges)
    end(with: [Violation(name: Violation.divergence)], using: json)
  }

  private func begin(_ number: Int, line: Int?) {
    output.append("{\"step\":")
    output.append(integer: number)
    guard includesLines, let line else { return }
    output.append(",\"line\":")
    output.append(integer: line)
  }

  private func begin(_ step: Step, using json: JSONWriter) {
    begin(step.number, line: step.line)
    guard let action = step.action else { return }
    output.append(",\"action\":")
    json.write(action.name)
  }

  private func write(properties indices: [Int], of snapshot: Snapshot, with json: JSONWriter) {
    guard let first = indices.first else { return }
    for index in indices {
      output.append(index == first ? ",\"properties\":{" : ",")
      json.write(key: properties[index])
      json.write(snapshot.properties[index])
    }
    output.append("}")
  }

  private func end(with violations: [Violation], using json: JSONWriter) {
    for index in violations.indices {
      output.append(index == 0 ? ",\"violations\":[" : ",")
      json.write(violations[index].name)
    }
    output.append(violations.isEmpty ? "}\n" : "]}\n")
  }
}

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
    begin(number, line: nil)
    output.append(",\"state\":")
    output.append(json: snapshot.state, using: snapshot.arena)
    write(properties: Array(properties.indices), of: snapshot)
    end(with: violations)
  }

  package func write(_ step: Step) {
    let diff = step.diff
    begin(step)
    if let payload = step.action?.payload {
      output.append(",\"payload\":")
      output.append(json: payload, using: diff.arena)
    }
    if includesTimings {
      output.append(",\"nanoseconds\":")
      output.append(integer: step.nanoseconds)
    }
    output.append(",\"changes\":")
    output.append(patch: diff.stateChanges, using: diff.arena)
    write(properties: diff.changedProperties, of: diff.after)
    end(with: step.violations)
  }

  /// Needs no snapshot, so that a signal handler can call it.
  package func write(crashAt step: Step) {
    begin(step)
    output.append(",\"changes\":[],\"violations\":[\"crash\"")
    for violation in step.violations {
      output.append(",")
      output.append(quoted: violation.name)
    }
    output.append("]}\n")
  }

  package func write(_ divergence: Divergence, afterStep number: Int) {
    begin(number, line: divergence.line)
    output.append(",\"changes\":[],\"divergence\":")
    output.append(patch: divergence.diff.stateChanges, using: divergence.diff.arena)
    end(with: [Violation(name: Violation.divergence)])
  }

  private func begin(_ number: Int, line: Int?) {
    output.append("{\"step\":")
    output.append(integer: number)
    guard includesLines, let line else { return }
    output.append(",\"line\":")
    output.append(integer: line)
  }

  private func begin(_ step: Step) {
    begin(step.number, line: step.line)
    guard let action = step.action else { return }
    output.append(",\"action\":")
    output.append(quoted: action.name)
  }

  private func write(properties indices: [Int], of snapshot: Snapshot) {
    guard let first = indices.first else { return }
    for index in indices {
      output.append(index == first ? ",\"properties\":{" : ",")
      output.append(key: properties[index])
      output.append(json: snapshot.properties[index], using: snapshot.arena)
    }
    output.append("}")
  }

  private func end(with violations: [Violation]) {
    for index in violations.indices {
      output.append(index == 0 ? ",\"violations\":[" : ",")
      output.append(quoted: violations[index].name)
    }
    output.append(violations.isEmpty ? "}\n" : "]}\n")
  }
}

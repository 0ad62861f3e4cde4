/// Writes steps as lines of JSON, for `replay` and for expectations.
package struct StepJSONWriter {
  private let json: JSONWriter
  private let properties: [Name]
  private let includesLines: Bool
  private let includesTimings: Bool

  package init(to output: ByteBuffer, of feature: AnyFeature, lines: Bool, timings: Bool) {
    self.json = JSONWriter(to: output)
    self.properties = feature.properties.map(\.name)
    self.includesLines = lines
    self.includesTimings = timings
  }

  /// The line that the patches after it start from.
  package func write(state snapshot: Snapshot, atStep number: Int, violations: [Violation] = []) {
    json.record {
      json["step"].write(number)
      json["state"].write(snapshot.state, using: snapshot.arena)
      write(properties: Array(properties.indices), of: snapshot)
      write(violations)
    }
  }

  package func write(_ step: Step) {
    let diff = step.diff
    json.record {
      begin(step)
      if let payload = step.action?.payload { json["payload"].write(payload, using: diff.arena) }
      if includesTimings { json["nanoseconds"].write(step.nanoseconds) }
      json["changes"].write(patch: diff.stateChanges, using: diff.arena)
      write(properties: diff.changedProperties, of: diff.after)
      write(step.violations)
    }
  }

  package func write(crashAt step: Step) {
    json.record {
      begin(step)
      json["changes"].array {}
      write([Violation(name: Violation.crash)] + step.violations)
    }
  }

  package func write(_ divergence: Divergence, afterStep number: Int) {
    json.record {
      json["step"].write(number)
      if includesLines { json["line"].write(divergence.line) }
      json["changes"].array {}
      json["divergence"].write(patch: divergence.diff.stateChanges, using: divergence.diff.arena)
      write([Violation(name: Violation.divergence)])
    }
  }

  private func begin(_ step: Step) {
    json["step"].write(step.number)
    if includesLines { json["line"].write(step.line) }
    if let action = step.action { json["action"].write(action.name) }
  }

  private func write(properties indices: [Int], of snapshot: Snapshot) {
    if indices.isEmpty { return }
    json["properties"].object {
      for index in indices {
        json[properties[index]].write(snapshot.properties[index], using: snapshot.arena)
      }
    }
  }

  private func write(_ violations: [Violation]) {
    if !violations.isEmpty { json["violations"].array(of: violations) { json.write($0.name) } }
  }
}

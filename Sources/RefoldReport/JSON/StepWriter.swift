/// Writes steps as lines of JSON, for `replay` and expectations.
package struct StepWriter {
  private let json: JSONWriter
  private let isForExpectation: Bool
  private let includesTimings: Bool

  package init(to output: ByteBuffer, timings: Bool) {
    self.json = JSONWriter(to: output)
    self.isForExpectation = false
    self.includesTimings = timings
  }

  /// Leaves out what may differ between two replays that are both right.
  package init(forExpectationIn output: ByteBuffer) {
    self.json = JSONWriter(to: output)
    self.isForExpectation = true
    self.includesTimings = false
  }

  /// The line that the patches after it start from.
  package func write(state snapshot: Snapshot, atStep number: Int, failures: [Failure] = []) {
    json.record {
      json["step"].write(number)
      json["state"].write(snapshot.state, using: snapshot.arena)
      if !snapshot.properties.isEmpty { writeProperties(of: snapshot) { _ in true } }
      write(failures)
    }
  }

  package func write(_ step: Step) {
    guard step.kind != .start else {
      return write(state: step.diff.after, atStep: step.number, failures: step.failures)
    }
    json.record {
      json["step"].write(step.number)
      if !isForExpectation { json["line"].write(step.line) }
      if let action = step.action {
        json["action"].write(action.name)
        if let payload = action.payload { json["payload"].write(payload, using: step.diff.arena) }
      }
      if includesTimings, let nanoseconds = step.nanoseconds {
        json["nanoseconds"].write(nanoseconds)
      }
      if let doubt = step.doubt { json["doubt"].write(doubt.rawValue) }
      if step.kind == .divergence { json["changes"].array {} }
      json[step.kind == .divergence ? "divergence" : "changes"]
        .write(patch: step.diff.patch, splices: isForExpectation, using: step.diff.arena)
      let changes = step.diff.propertyChanges
      if !changes.isEmpty {
        writeProperties(of: step.diff.after) { name in changes.contains { $0.rootName == name } }
      }
      write(step.failures)
    }
  }

  /// An extra last line, if there are any.
  package func write(caveatsOf verdict: Verdict) {
    if verdict.caveats.isEmpty { return }
    json.record {
      json["step"].write(verdict.stepCount)
      json["changes"].array {}
      json.writeMember(verdict.caveats)
    }
  }

  private func writeProperties(of snapshot: Snapshot, where isWanted: (Name) -> Bool) {
    json["properties"].object {
      for property in snapshot.properties where isWanted(property.name) {
        json[property.name].write(property.value, using: snapshot.arena)
      }
    }
  }

  private func write(_ failures: [Failure]) {
    if failures.isEmpty { return }
    json["violations"].array(of: failures) { json.write($0.name) }
    json.writeMember(failures[0].halt, withReason: !isForExpectation)
  }
}

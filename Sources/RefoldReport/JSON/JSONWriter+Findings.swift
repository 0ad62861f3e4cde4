extension JSONWriter {
  package func write(_ bisection: Bisection, listsAll: Bool) {
    record {
      self["steps"].write(bisection.verdict.stepCount)
      self["violation"].write(bisection.finding)
      if let later = bisection.laterFinding { self["afterDivergence"].write(later) }
      if let step = bisection.verdict.confirmedStep { self["confirmedStep"].write(step) }
      if listsAll { self["violations"].array {} }
      writeMember(bisection.verdict.caveats)
    }
  }

  package func write(_ finding: Finding?) {
    guard let finding else { return writeNull() }
    object {
      self["invariant"].write(finding.failure.name)
      writePlace(step: finding.step, line: finding.line, action: finding.action)
      self["reason"].write(finding.failure.reason)
      writeMember(finding.failure.halt, withReason: false)
      if finding.failure == .divergence, let patch = finding.explanation?.step.patch {
        self["divergence"].write(json: patch)
      }
      guard let cause = finding.explanation?.causingStep else { return self["cause"].writeNull() }
      self["cause"].object {
        writePlace(step: cause.number, line: cause.line, action: cause.action)
        self["changes"].write(json: cause.patch)
      }
    }
  }

  package func write(_ exploration: Exploration) {
    record {
      self["complete"].write(exploration.coverage.isComplete)
      self["states"].write(exploration.coverage.stateCount)
      self["steps"].write(exploration.stepCount)
      self["failures"].array(of: exploration.failures) { failure in
        object {
          writeMembers(naming: failure.finding)
          self["actions"].write(failure.steps.count)
          self["invented"].array(of: zip(1..., failure.steps).filter { $1.origin == .invented }) {
            write($0.0)
          }
          self["log"].write(failure.path)
        }
      }
      self["depth"].write(exploration.coverage.depth)
      self["limits"].array(of: exploration.limits) { write($0) }
    }
  }

  package func write(_ triage: Triage) {
    record {
      self["logs"].write(triage.logCount)
      self["failures"].array(of: triage.groups) { group in
        object {
          writeMembers(naming: group.finding)
          self["feature"].write(group.featureName)
          self["logs"].array(of: group.members) { write($0.name) }
          self["shortest"].write(group.shortest.name)
          self["versions"].write(counts: group.versionCounts)
          if let path = group.examplePath { self["example"].write(path) }
        }
      }
      self["unreadable"].array(of: triage.unreadable) { write($0.path) }
      if !triage.doubtful.isEmpty {
        self["withCaveats"].array(of: triage.doubtful) { write($0.path) }
      }
    }
  }

  private func writeMembers(naming finding: Finding) {
    self["invariant"].write(finding.failure.name)
    self["action"].write(finding.action)
    self["reason"].write(finding.failure.reason)
    writeMember(finding.failure.halt, withReason: false)
  }

  package func write(_ result: ShrinkResult) {
    record {
      writeMembers(naming: result.finding)
      self["originalSteps"].write(result.originalCount)
      self["steps"].write(result.keptLines.count)
      self["lines"].array(of: result.keptLines) { write($0) }
      self["minimal"].write(result.isMinimal)
      if let anonymity = result.anonymity {
        self["anonymized"].object {
          self["replaced"].write(anonymity.replacedCount)
          self["keptTexts"].array(of: anonymity.keptTexts) { write($0) }
          self["keptKeys"].array(of: anonymity.keptKeys) { write($0) }
        }
      }
      writeMember(result.caveats)
    }
  }

  /// Adds `halt` to the object that is being written, if there is one.
  func writeMember(_ halt: Halt?, withReason: Bool) {
    guard let halt else { return }
    self["halt"].object {
      self["kind"].write(halt.kind.rawValue)
      self["in"].write(halt.culprit)
      if let trap = halt.trap { self["trap"].write(trap.cause.rawValue) }
      if let location = halt.trap?.location { self["at"].write(location) }
      if withReason { self["reason"].write(halt.reason) }
    }
  }

  private func writePlace(step: Int, line: Int, action: String?) {
    self["step"].write(step)
    self["line"].write(line > 0 ? line : nil)
    self["action"].write(action)
  }
}

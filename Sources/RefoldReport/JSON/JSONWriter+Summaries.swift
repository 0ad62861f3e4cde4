extension JSONWriter {
  package func write(_ statistics: Statistics) {
    record {
      self["steps"].write(statistics.verdict.stepCount)
      self["failures"].write(statistics.verdict.failingStepCount)
      self["clockResolution"].write(statistics.timings.clockResolution)
      self["actions"].objects(for: statistics.timings.actions) { action in
        self["action"].write(action.name)
        self["count"].write(action.count)
        self["total"].write(action.total)
        self["p50"].write(action.median)
        self["p99"].write(action.percentile99)
        self["max"].write(action.maximum)
        self["belowResolution"].write(statistics.isUnresolved(action.median))
      }
      self["slowest"].objects(for: statistics.timings.slowest) { step in
        self["step"].write(step.number)
        self["line"].write(step.line)
        self["action"].write(step.action)
        self["nanoseconds"].write(step.nanoseconds)
      }
      self["paths"].objects(for: statistics.paths) { changed in
        self["path"].write(changed.path.description)
        self["steps"].write(changed.stepCount)
      }
      writeMember(statistics.verdict.halt, withReason: true)
      writeMember(statistics.verdict.caveats)
    }
  }

  package func write(_ features: [FeatureSummary]) {
    record {
      self["features"].objects(for: features) { feature in
        self["name"].write(feature.name)
        self["invariants"].objects(for: feature.rules) { rule in
          self["name"].write(rule.name)
          self["kind"].write(rule.detail)
        }
        self["properties"].array(of: feature.properties) { write($0) }
        self["ignoring"].array(of: feature.ignoredPaths) { write($0) }
        guard let actions = feature.actions else { return self["actions"].writeNull() }
        self["actions"].objects(for: actions) { action in
          self["name"].write(action.name)
          self["sample"].write(action.detail)
        }
      }
    }
  }

  package func write(_ check: CheckResults) {
    record {
      self["fixtures"].objects(for: check.results) { result in
        self["path"].write(result.path)
        self["passed"].write(!result.isFailure)
        self["message"].write(result.headline)
        self["differences"].objects(for: result.mismatch?.differences ?? [], writeMembers)
        writeMember(result.caveats)
      }
      self["unchecked"].array(of: check.uncheckedPaths) { write($0) }
      self["unsentActions"].object {
        for (feature, actions) in check.unsentActions {
          self[text: feature].array(of: actions) { write($0) }
        }
      }
    }
  }

  private func writeMembers(of difference: Mismatch.Difference) {
    let (kind, name): (String, String?) =
      switch difference.subject {
      case .added: ("added", nil)
      case .removed: ("removed", nil)
      case .differs: ("differs", nil)
      case .action: ("action", "")
      case .stepCount: ("stepCount", "")
      case .newFailure(let name): ("newFailure", name)
      case .vanishedFailure(let name): ("vanishedFailure", name)
      case .newlySkipped(let type): ("newlySkipped", type)
      }
    self["kind"].write(kind)
    self["step"].write(difference.step)
    self["subject"].write(name ?? difference.path?.description)
    self["expected"].write(difference.expected)
    self["actual"].write(difference.actual)
  }

  private func objects<Element>(for elements: [Element], _ writeMembers: (Element) -> Void) {
    array(of: elements) { element in object { writeMembers(element) } }
  }
}

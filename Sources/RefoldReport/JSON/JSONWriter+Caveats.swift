extension JSONWriter {
  /// Adds `caveats` to the object that is being written, if there are any.
  package func writeMember(_ caveats: [Caveat]) {
    if caveats.isEmpty { return }
    self["caveats"].array(of: caveats) { caveat in
      object {
        writeFacts(of: caveat)
        self["message"].write(caveat.description)
      }
    }
  }

  func write(counts: [String: Int]) {
    object {
      for name in counts.keys.sorted() { self[text: name].write(counts[name]) }
    }
  }

  private func writeFacts(of caveat: Caveat) {
    self["kind"].write(caseName(of: caveat))
    switch caveat {
    case .skipped(let counts), .startUp(let counts):
      self["counts"].write(counts: counts)
    case .switchedOff(let count), .badRecords(let count):
      self["count"].write(count)
    case .divergence(let step, let line):
      self["step"].write(step)
      self["line"].write(line)
    case .unknownChanges(let count, let step):
      self["count"].write(count)
      self["step"].write(step)
    case .overlaps(let lines):
      self["lines"].array(of: lines) { write($0) }
    case .stopped(let line), .cutOff(let line), .unfinishedAction(let line):
      self["line"].write(line)
    case .gap(let line, let count):
      self["line"].write(line)
      self["count"].write(count)
    case .unrecorded(let parts):
      self["paths"].array(of: parts) { write($0.shownPath) }
    case .masked(let paths):
      self["paths"].array(of: paths) { write($0) }
    case .unsteadyInitialState(let paths), .blindSpots(let paths):
      self["paths"].array(of: paths) { write($0.description) }
    case .monitorsOff(let names):
      self["names"].array(of: names) { write($0) }
    case .laterPart(let count):
      self["after"].write(count)
    case .standIns(let types):
      self["types"].array(of: types) { write($0) }
    case .redacted, .startNotRebuilt, .notRebuilt:
      break
    }
  }
}

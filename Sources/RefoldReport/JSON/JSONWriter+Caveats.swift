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
    switch caveat {
    case .skipped(let counts):
      self["kind"].write("skipped")
      self["counts"].write(counts: counts)
    case .startUp(let counts):
      self["kind"].write("startUp")
      self["counts"].write(counts: counts)
    case .switchedOff(let count):
      self["kind"].write("switchedOff")
      self["count"].write(count)
    case .badRecords(let count):
      self["kind"].write("badRecords")
      self["count"].write(count)
    case .divergence(let step, let line):
      self["kind"].write("divergence")
      self["step"].write(step)
      self["line"].write(line)
    case .stopped(let line):
      self["kind"].write("stopped")
      self["line"].write(line)
    case .cutOff(let line):
      self["kind"].write("cutOff")
      self["line"].write(line)
    case .redacted:
      self["kind"].write("redacted")
    case .masked(let paths):
      self["kind"].write("masked")
      self["paths"].array(of: paths) { write($0) }
    case .gap(let line, let count):
      self["kind"].write("gap")
      self["line"].write(line)
      self["count"].write(count)
    case .monitorsOff(let names):
      self["kind"].write("monitorsOff")
      self["names"].array(of: names) { write($0) }
    case .laterPart(let count):
      self["kind"].write("laterPart")
      self["after"].write(count)
    case .unrecorded(let paths):
      self["kind"].write("unrecorded")
      self["paths"].array(of: paths) { write($0) }
    case .startNotRebuilt:
      self["kind"].write("startNotRebuilt")
    case .standIns(let types):
      self["kind"].write("standIns")
      self["types"].array(of: types) { write($0) }
    case .unsteadyInitialState(let paths):
      self["kind"].write("unsteadyInitialState")
      self["paths"].array(of: paths) { write($0.description) }
    case .blindSpots(let paths):
      self["kind"].write("blindSpots")
      self["paths"].array(of: paths) { write($0.description) }
    }
  }
}

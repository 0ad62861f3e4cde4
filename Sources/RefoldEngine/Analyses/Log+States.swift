/// The state that a pass has reached, in the forms that commands show. It is valid until the pass goes on.
package struct ReachedState {
  package let snapshot: Snapshot
  let steps: any StepSource

  /// With its ignored fields too.
  package func whole() throws -> Value { try steps.wholeState(beside: snapshot) }

  package func file() throws -> String { try steps.stateFile() }
}

extension Log {
  /// Goes to a moment, by default the end, and lends the state there unless the pass halts first.
  ///
  /// - Parameter earlierStep: A step on the way, whose state is wanted too.
  package func lendState(
    at moment: Moment?, alsoAt earlierStep: Int? = nil,
    to use: (ReachedState, _ earlier: Snapshot?) throws -> Void
  ) throws -> Verdict {
    let options = Pass.Options.unjudged(to: moment)
    let steps = try steps(options)
    let pass = Pass(over: steps, options)
    var (last, lastKnown, earlier) = (0, Int?.none, Snapshot?.none)
    func note(_ step: Step) {
      last = step.number
      if step.hasKnownState { lastKnown = last }
    }
    func lack(ofStep step: Int) -> LogProblem {
      let known = lastKnown.map { "; it has that of step \($0)" } ?? ""
      return LogProblem(
        .unreadable("the log does not have the state after step \(step)" + known), file: name)
    }
    if let earlierStep {
      try pass.run(until: { step in
        note(step)
        return step.number == earlierStep
      })
      earlier = try pass.snapshot()
      if earlier != nil, lastKnown != last { throw lack(ofStep: last) }
    }
    try pass.forEachStep(note)
    if let state = try pass.snapshot() {
      if let wanted = [moment?.stepNumber, earlierStep].compactMap({ $0 }).max(), wanted > last {
        throw RefoldError(.noSuchStep(wanted, last: last))
      }
      if lastKnown != last { throw lack(ofStep: last) }
      try use(ReachedState(snapshot: state, steps: steps), earlier)
    }
    return try pass.finish()
  }
}

extension Snapshot {
  /// The state that `StepWriter` wrote, as another process may have.
  init(of feature: AnyFeature, written json: String) throws {
    let (record, layout) = (try JSONValue(parsing: json), try feature.stateLayout())
    let arena = Arena()
    self.init(FormReader(into: arena).value(of: record["state"] ?? .null, as: layout), in: arena)
    properties = arena.list(count: feature.properties.count) { index in
      let property = feature.properties[index]
      let form = record["properties"]?[property.name.string] ?? .null
      return Property(
        name: property.name,
        value: FormReader(into: arena).value(of: form, as: property.getter.layout))
    }
  }
}

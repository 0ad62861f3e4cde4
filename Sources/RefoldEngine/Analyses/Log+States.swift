extension Log {
  /// Folds to a moment, by default the end, and lends the state there unless the pass halts first.
  ///
  /// - Parameter earlierStep: A step on the way, whose state is wanted too.
  package func lendState(
    at moment: Moment?, alsoAt earlierStep: Int? = nil,
    to use: (_ state: Snapshot, _ earlier: Snapshot?, LiveState) throws -> Void
  ) throws -> Verdict {
    let options = Pass.Options.unjudged(to: moment)
    let rerun = try rerun(options)
    let pass = Pass(over: rerun, options)
    var (last, earlier) = (0, Snapshot?.none)
    if let earlierStep {
      try pass.run(until: { step in
        last = step.number
        return step.number == earlierStep
      })
      earlier = try pass.snapshot()
    }
    try pass.forEachStep { last = $0.number }
    if let state = try pass.snapshot() {
      if let wanted = [moment?.stepNumber, earlierStep].compactMap({ $0 }).max(), wanted > last {
        throw RefoldError(.noSuchStep(wanted, last: last))
      }
      try use(state, earlier, rerun.live)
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

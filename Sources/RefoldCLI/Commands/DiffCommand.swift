enum DiffCommand: Command {
  private static let sideHelp: String =
    "A state file, LOG for its last state, or LOG@N for a step or a recorded time."

  static let definition: CommandDefinition = CommandDefinition(
    name: "diff", summary: "Show how two states differ.",
    arguments: [
      .init(name: "A", help: sideHelp), .init(name: "B", help: "The same, for the new side."),
    ],
    options: Option.reading + Option.printing,
    examples: [
      "diff before.json after.json", "diff session.ndjson@3 session.ndjson@9",
      "diff session.ndjson expected.json",
    ])

  /// One argument, before it is known which feature's state it is.
  private enum Side {
    case log(Log, Moment?)
    /// Not named as a log, so most likely a state file.
    case file(Input)
  }

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    var inputs: [String: Input] = [:]
    let sides = try invocation.arguments.positional.map { argument -> Side in
      let reference = try StateReference(argument)
      let input = try inputs[reference.path] ?? invocation.input(reference.path)
      inputs[reference.path] = input
      let hasHeader = try RecordScanner(input.open(), fileName: input.name).header() != nil
      let isLog = reference.moment != nil || Fixture.isLog(reference.path) || hasHeader
      return isLog ? .log(try invocation.log(input), reference.moment) : .file(input)
    }
    let logFeatures = sides.compactMap {
      if case .log(let log, _) = $0 { log.feature } else { nil }
    }
    if logFeatures.count == 2, logFeatures[0].name != logFeatures[1].name {
      throw RefoldError(
        .other("one log is of '\(logFeatures[0].name)' and the other of '\(logFeatures[1].name)'"))
    }
    let feature = try logFeatures.first ?? invocation.features.named(invocation.arguments[.feature])
    let snapshots = try sides.map { try snapshot(of: $0, as: feature, for: invocation) }
    let diff = StateDiff(from: snapshots[0], to: snapshots[1], of: feature)
    if invocation.wantsJSON {
      let output = invocation.console.output
      output.append("{\"changes\":")
      JSONWriter(to: output).write(patch: diff.stateChanges, using: diff.arena)
      output.append("}\n")
    } else {
      invocation.pen.writeList(of: diff)
    }
    return ExitStatus(hasFinding: !diff.changes.isEmpty)
  }

  private static func snapshot(of side: Side, as feature: AnyFeature, for invocation: Invocation)
    throws -> Snapshot
  {
    switch side {
    case .log(let log, let moment):
      return try log.fold(to: moment).snapshot()
    case .file(let input):
      do {
        return try Snapshot(of: feature, inFile: invocation.document(input))
      } catch {
        // It is a log after all if it starts with an action.
        guard ActionCatalog(of: feature).startsWithAction(input.open()) else { throw error }
        return try invocation.log(input, as: feature.name).fold(to: nil).snapshot()
      }
    }
  }
}

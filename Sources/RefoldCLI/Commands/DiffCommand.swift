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

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let (sides, feature) = try sides(for: invocation)
    let difference = try invocation.runner.difference(
      from: sides[0], to: sides[1], of: feature, style: invocation.pen.style)
    for verdict in difference.verdicts { invocation.conclude(verdict, resultsShowCaveats: false) }
    guard let changes = difference.changes else { return .finding }
    if invocation.wantsJSON {
      let json = invocation.console.json
      json.record {
        json["changes"].write(json: changes.patch)
        json.writeMember(difference.verdicts.flatMap(\.caveats))
      }
    } else {
      invocation.pen.write(spelled: changes.text)
    }
    return ExitStatus(hasFinding: !changes.isEmpty)
  }

  private static func sides(for invocation: Invocation) throws -> ([DiffSide], AnyFeature) {
    let references = try invocation.arguments.positional.map(StateReference.init)
    let logs = try references.map { reference -> Log? in
      let input = invocation.context[try invocation.input(reference.path)]
      let scanner = RecordScanner(input.open(), fileName: input.name)
      let hasHeader = try scanner.opening() != nil || scanner.mayBeExport
      let isLog =
        reference.moment != nil || SessionFolder.isLog(reference.path) || hasHeader
        || FileStatus(of: reference.path)?.isFolder == true
      return isLog ? try Log(invocation.log(reference.path), in: invocation.context) : nil
    }
    let features = logs.compactMap { $0?.feature }
    if features.count == 2, features[0].name != features[1].name {
      throw RefoldError(
        .other("one log is of '\(features[0].name)' and the other of '\(features[1].name)'"))
    }
    let feature =
      try features.first ?? invocation.context.features.named(invocation.arguments[.feature])
    let sides = try zip(references, logs).map { reference, log -> DiffSide in
      let input = try invocation.input(reference.path)
      let job = IsLogJob(input: input, featureName: feature.name)
      guard try log != nil || invocation.runner.run(job, JobOptions(reusesProcess: true)) else {
        return .file(input)
      }
      var found = try invocation.log(reference.path)
      found.feature = feature.name
      return .log(found, reference.moment)
    }
    return (sides, feature)
  }
}

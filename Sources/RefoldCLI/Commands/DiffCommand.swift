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
    let difference = try difference(for: invocation)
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

  private static func difference(for invocation: Invocation) throws -> StateDifference {
    let (runner, style) = (invocation.runner, invocation.pen.style)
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
    let opened = logs.compactMap { $0 }
    let names = opened.map(\.featureName)
    if names.count == 2, names[0] != names[1] {
      throw RefoldError(.other("one log is of '\(names[0])' and the other of '\(names[1])'"))
    }
    let inputs = try references.map { try invocation.input($0.path) }
    func sides(
      adjusting adjust: (inout LogReference) -> Void, alsoLogs others: Set<SharedInput> = []
    ) throws -> [DiffSide] {
      try references.indices.map { index in
        guard logs[index] != nil || others.contains(inputs[index]) else {
          return .file(inputs[index])
        }
        var log = try invocation.log(references[index].path)
        adjust(&log)
        return .log(log, references[index].moment)
      }
    }
    if opened.contains(where: \.isRecorded) {
      let sides = try sides { $0.isRecorded = true }
      return inputs[0] == inputs[1] && opened.count == 2
        ? try runner.difference(from: sides[0], to: sides[1], of: names[0], style: style)
        : try runner.run(FormDiffJob(sides: sides, style: style), JobOptions())
    }
    let known = names.first ?? invocation.arguments[.feature]
    let job = FitJob(
      inputs: zip(inputs, logs).filter { $1 == nil }.map(\.0),
      featureNames: known.map { [$0] } ?? invocation.context.features.map(\.name))
    let fit = try runner.run(job, JobOptions(reusesProcess: true))
    if let name = fit.featureName ?? known {
      let sides = try sides(adjusting: { $0.feature = name }, alsoLogs: fit.logs)
      return try runner.difference(from: sides[0], to: sides[1], of: name, style: style)
    }
    let difference = try runner.run(
      FormDiffJob(sides: inputs.map(DiffSide.file), style: style), JobOptions())
    // With one feature, the files were most likely meant to be its states.
    if job.featureNames.count == 1, let objection = fit.objection {
      invocation.note(
        objection.with(
          cause: "compared as plain JSON, since it is no state of '\(job.featureNames[0])': "
            + objection.cause))
    }
    return difference
  }
}

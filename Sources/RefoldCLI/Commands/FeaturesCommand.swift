enum FeaturesCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "features", summary: "List each reducer's invariants, properties and actions.",
    arguments: [],
    options: [
      Option(name: "feature", value: "NAME", help: "List only this one."), .format, .color,
      .noWorker,
    ],
    examples: ["features", "features --format json"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let features = try invocation.runner.run(
      FeaturesJob(name: invocation.arguments[.feature]), JobOptions())
    if invocation.wantsJSON {
      invocation.console.json.write(features)
      return .clean
    }
    for (index, feature) in features.enumerated() {
      if index > 0 { invocation.pen.line() }
      feature.write(
        with: invocation.pen, isDefault: feature.name == invocation.context.features.first?.name)
    }
    return .clean
  }
}

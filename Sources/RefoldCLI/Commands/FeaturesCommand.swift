enum FeaturesCommand: Command {
  static let definition: CommandDefinition = CommandDefinition(
    name: "features", summary: "List each reducer's invariants, properties and actions.",
    arguments: [],
    options: [
      Option(name: "feature", value: "NAME", help: "List only this one."), .format, .color,
    ],
    examples: ["features", "features --format json"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let features =
      try invocation.arguments[.feature].map { [try invocation.features.named($0)] }
      ?? invocation.features
    for feature in features { _ = try feature.stateLayout() }
    if invocation.wantsJSON {
      invocation.write(.object(["features": .array(features.map(\.json))]))
      return .clean
    }
    for (index, feature) in features.enumerated() {
      if index > 0 { invocation.pen.line() }
      feature.write(
        with: invocation.pen, isDefault: feature.name == invocation.features.first?.name)
    }
    return .clean
  }
}

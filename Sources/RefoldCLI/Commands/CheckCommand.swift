enum CheckCommand: Command {
  private static let update: Option = Option(
    name: "update", help: "Write the expectations that are missing or differ.")
  private static let only: Option = Option(
    name: "only", value: "PATH",
    help:
      "With --update: rewrite only fixtures that differ nowhere but under this state path. May be repeated.",
    isRepeatable: true)
  private static let acceptFailures: Option = Option(
    name: "accept-failures",
    help: "With --update: record new violations, divergences and crashes too.")
  private static let junit: Option = Option(
    name: "junit", value: "FILE", help: "Also write a JUnit report.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "check", summary: "Check that recorded logs still do what their expectations say.",
    discussion: "NAME.ndjson has NAME.expected beside it. Nothing is written without --update.",
    arguments: [
      .init(name: "PATH", help: "Logs, or folders of them. Default: fixtures.", isList: true)
    ],
    options: [update, only, acceptFailures, junit, .feature] + Option.running + Option.printing,
    examples: ["check", "check fixtures/cart --junit results.xml", "check --update --only memo"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    for option in [only, acceptFailures] where arguments.has(option) && !arguments.has(update) {
      throw UsageError("\(option.spelling) goes with --update")
    }
    _ = try invocation.context.features.named(arguments[.feature])
    let report = try arguments[junit].map {
      try OutputFile($0, replacing: [CheckResults.junitSignature], for: invocation)
    }
    let wanted =
      arguments.has(update)
      ? try FixtureCheck.Update(
        onlyPaths: arguments.all(only), acceptsFailures: arguments.has(acceptFailures)) : nil
    // A reducer could otherwise rely on hash order unnoticed.
    invocation.varyHashing()
    let console = invocation.console
    let check = try FixtureCheck(
      with: invocation.runner, featureName: arguments[.feature], update: wanted
    )
    .run(on: arguments.positional.isEmpty ? ["fixtures"] : arguments.positional) {
      console.showProgress("checking: \($0) of \($1)")
    }

    let command = invocation.commandLine("check")
    if invocation.wantsJSON {
      // GitHub's runner obeys `##[` anywhere in a line.
      console.output.append(
        verbatim: JSONWriter.string { $0.write(check) }.replacing("##[", with: "#\\u0023["))
    } else if invocation.environment.variables["GITHUB_ACTIONS"] == "true" {
      check.writeForGitHub(with: invocation.pen, command: command)
    } else {
      check.write(with: invocation.pen, command: command)
    }
    // The report quotes the values of the fixtures that fail.
    let quoted = check.results.filter(\.isFailure).compactMap {
      FileStatus(of: $0.path)?.permissions
    }
    try report?.write(Array(check.junit.utf8), mostPermissions: quoted.reduce(0o666, &))
    if check.results.contains(where: \.isUnreadable) { return .trouble }
    return ExitStatus(hasFinding: check.results.contains(where: \.isFailure))
  }
}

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
    options: [update, only, acceptFailures, junit, .feature] + Option.printing,
    examples: ["check", "check fixtures/cart --junit results.xml", "check --update --only memo"])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    for option in [only, acceptFailures] where arguments.has(option) && !arguments.has(update) {
      throw UsageError("\(option.spelling) goes with --update")
    }
    let feature = arguments[.feature]
    _ = try invocation.features.named(feature)
    let check = try FixtureCheck(
      paths: arguments.positional.isEmpty ? ["fixtures"] : arguments.positional,
      features: invocation.features,
      update: arguments.has(update)
        ? .init(onlyPaths: arguments.all(only), acceptsFailures: arguments.has(acceptFailures))
        : nil,
      transcribe: { try Worker(in: invocation.environment).transcripts(of: $0, feature: feature) },
      progress: { invocation.console.showProgress("checking: \($0) of \($1)") })

    let command = invocation.commandLine("check")
    if invocation.wantsJSON {
      // GitHub's runner obeys `##[` anywhere in a line.
      invocation.console.output.append(
        verbatim: check.json.text.replacing("##[", with: "#\\u0023[") + "\n")
    } else if invocation.environment.variables["GITHUB_ACTIONS"] == "true" {
      check.writeForGitHub(with: invocation.pen, command: command)
    } else {
      check.write(with: invocation.pen, command: command)
    }
    if let path = arguments[junit] { try invocation.write(Array(check.junit.utf8), to: path) }
    if check.results.contains(where: \.isUnreadable) { return .trouble }
    return ExitStatus(hasFinding: check.results.contains(where: \.isFailure))
  }
}

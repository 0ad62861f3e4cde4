enum BisectCommand: Command {
  private static let breaks: Option = Option(
    name: "breaks", value: "EXPR",
    help: "Find the first action that turns this expression from true to false.")
  private static let all: Option = Option(name: "all", help: "List every violation, a line each.")

  static let definition: CommandDefinition = CommandDefinition(
    name: "bisect", summary: "Find the first action that violates an invariant, and its cause.",
    discussion: "Every step is checked, so a rule that breaks and later recovers is still found.",
    arguments: [.log],
    options: [.invariant, breaks, all, .from, .to] + Option.reading + Option.printing,
    examples: [
      "bisect session.ndjson", "bisect session.ndjson --invariant canSubmit",
      "bisect session.ndjson --invariant 'amount <= 10000'",
      "bisect session.ndjson --breaks canSubmit --from 14:32",
    ])

  static func run(_ invocation: Invocation) throws -> ExitStatus {
    let arguments = invocation.arguments
    if arguments.has(.invariant), arguments.has(breaks) {
      throw UsageError("give --invariant or --breaks, not both")
    }
    let range = try invocation.range()
    let log = try invocation.restartableLog(arguments.positional[0])
    let goal = try Goal(invariant: arguments[.invariant], breaks: arguments[breaks], in: log)
    let bisection = try Bisection(of: log, for: goal, in: range, findsAll: arguments.has(all))
    if let (step, line) = bisection.ignoredDivergence {
      let message =
        "the replay has diverged from the app by step \(step), as the checkpoint on line \(line) shows"
      invocation.console.diagnose { $0.write(.warning, message) }
    }
    if invocation.wantsJSON {
      try writeJSON(of: bisection, listsAll: arguments.has(all), to: invocation.console)
    } else {
      try writeText(of: bisection, listsAll: arguments.has(all), for: invocation)
    }
    return ExitStatus(hasFinding: bisection.firstFailingStep != nil)
  }

  private static func writeText(of bisection: Bisection, listsAll: Bool, for invocation: Invocation)
    throws
  {
    var style = invocation.pen.style
    style.showsTimings = false
    let pen = Pen(to: invocation.console.output, style: style)
    let command = invocation.commandLine("bisect", invocation.arguments.positional[0])
    let report = BisectReport(of: bisection, with: pen, command: command)
    var count = 0
    try bisection.explain { finding in
      count += 1
      if listsAll { report.writeBriefly(finding) } else { report.write(finding) }
      try invocation.console.flushIfFull()
    }
    if count == 0 { try report.writePass() }
    if count > 0, listsAll {
      pen.line()
      pen.line(
        "\(counted(count, "violation")) in \(counted(bisection.checkedCount, "action")); for one in full, bisect --from its step"
      )
    }
    if bisection.badRecordCount > 0 {
      pen.line(counted(bisection.badRecordCount, "bad record") + " passed over", in: .yellow)
    }
  }

  private static func writeJSON(of bisection: Bisection, listsAll: Bool, to console: Console) throws
  {
    let output = console.output
    output.append(verbatim: "{\"steps\":\(bisection.stepCount),\"violation\":")
    var isFirst = true
    try bisection.explain { finding in
      defer { isFirst = false }
      if isFirst { finding.writeJSON(to: output) }
      guard listsAll else { return }
      output.append(isFirst ? ",\"violations\":[" : ",")
      finding.writeJSON(to: output)
      try console.flushIfFull()
    }
    if isFirst { output.append(listsAll ? "null,\"violations\":[" : "null") }
    output.append(listsAll ? "]}\n" : "}\n")
  }
}

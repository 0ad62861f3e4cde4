import RefoldCLI
import RefoldEngine

/// Whole-process timings.
extension Bench {
  private var million: Int { 1_000_000 }

  /// Runs first: a child's peak memory is never reported below its parent's.
  func memory() throws {
    let rows = try [["replay"], ["bisect"], ["blame", "amount"], ["stats"]].map { words in
      let runs = try [million, 10 * million].map {
        try tool([words[0], log(.transfer, $0)] + words.dropFirst(), runs: 1)
      }
      return [words[0]] + runs.flatMap { [duration($0.nanoseconds), "\($0.mebibytes) MiB"] } + [
        ratio(runs[1].nanoseconds, runs[0].nanoseconds)
      ]
    }
    let debug = try tool(["debug", log(.transfer, million, shape: .recorded)], runs: 1)
    table(
      "Scale (one run each)",
      [["", "1M actions", "memory", "10M actions", "memory", "growth"]] + rows
        + [["debug, to open", duration(debug.nanoseconds), "\(debug.mebibytes) MiB", "", "", ""]])
  }

  func baselines() throws {
    let peer = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/peer.js"
    var rows = [["", "refold", "baseline", "ratio"]]
    let cases: [(count: Int, shape: Shape, feature: String)] = [
      (million, .codable, "transfer"), (million, .recorded, "transfer"),
      (million, .codable, "codable-transfer"), (10, .codable, "transfer"),
    ]
    for (count, shape, feature) in cases {
      for job in [["replay"], ["bisect", "--invariant", "canSubmit"]] {
        let path = try log(.transfer, count, shape: shape)
        let (ours, theirs) = try inTurns(
          job + [path, "--feature", feature], withNode: [peer, job[0], path])
        let twin = feature == "transfer" ? "" : ", Codable actions"
        let title = "\(job[0]), \(grouped(count)) \(shape)\(twin), against Node"
        rows.append(
          [title, duration(ours)]
            + (theirs.map { [duration($0), ratio($0, ours)] } ?? ["no node", ""]))
      }
    }
    let count = 20_000
    let ours = try tool(["replay", log(.transfer, million)]).nanoseconds / million
    let path = try log(.transfer, count)
    let plain = try median(of: 1) { try replayWithMirror(path) } / count
    rows.append([
      "replay, per action, against JSONDecoder and Mirror", duration(ours), duration(plain),
      ratio(plain, ours),
    ])
    table("Baselines", rows)
  }

  func commands() throws {
    let jobs: [(title: String, words: [String])] = [
      ("replay", ["replay", "LOG"]), ("replay, JSON", ["replay", "LOG", "--format", "json"]),
      ("replay, colour", ["replay", "LOG", "--color", "always"]),
      ("replay, from a pipe", ["replay", "-"]),
      ("blame", ["blame", "LOG", "selectedTo.id"]),
      ("blame, an element", ["blame", "LOG", "accounts[1].balance"]),
      ("stats", ["stats", "LOG"]),
      ("bisect, one invariant", ["bisect", "LOG", "--invariant", "canSubmit"]),
      ("bisect, all five", ["bisect", "LOG"]), ("bisect, from a pipe", ["bisect", "-"]),
      (
        "bisect, an expression",
        ["bisect", "LOG", "--invariant", "amount >= 0 && selectedTo.name != 'x'"]
      ),
      ("state", ["state", "LOG"]), ("diff", ["diff", "LOG", "LOG"]),
      ("report", ["report", "LOG", "-o", "-"]),
    ]
    let rows = try jobs.map { title, words in
      try [title]
        + [10, 10_000, million].map { count in
          if title == "report", count > PageSteps.mostActions { return "" }
          let path = try log(.transfer, count)
          return duration(
            try tool(words.map { $0 == "LOG" ? path : $0 }, pipingIn: words[1] == "-" ? path : nil)
              .nanoseconds)
        }
    }
    table("Commands", [["actions", "10", "10,000", "1M"]] + rows)
  }

  func shapes() throws {
    try perAction(
      "Log shapes, per action", Shape.allCases.map { ("\($0)", .transfer, $0, million) })
  }

  func states() throws {
    try perAction(
      "Kinds of state, per action",
      [
        ("transfer", .transfer, .codable, million), ("nested actions", .app, .codable, million),
        ("class state, 20 rows", .feed, .codable, 100_000),
        ("10,000-row array", .rows, .codable, 10_000),
        ("10,000-row dictionary", .table, .codable, 10_000),
        ("editor, with an undo stack", .editor, .codable, 100_000),
        ("chat (never tuned on)", .chat, .codable, 100_000),
      ])
  }

  func tools() throws {
    let failing = try log(.failingTransfer, 100_000, shape: .recorded)
    let bisect = try tool(["bisect", failing], status: 1).nanoseconds
    let shrink = try tool(["shrink", failing, "-o", "-"], status: 1).nanoseconds
    let fixtures = try makeFixtures()
    let replay = try tool(["replay", log(.transfer, 100_000), "--format", "json"]).nanoseconds
    let check = try tool(["check", fixtures]).nanoseconds
    let anonymize = try tool(["shrink", failing, "--anonymize", "-o", "-"], status: 1).nanoseconds
    let triage = try tool(["bisect", fixtures]).nanoseconds
    let script = "for log in \"$1\"/*.ndjson; do \"$0\" bisect \"$log\"; done"
    let loop = try program("sh", ["-c", script, CommandLine.arguments[0], fixtures], runs: 1)
      .nanoseconds
    table(
      "Shrink and check",
      [
        ["shrink, 100,000 actions", duration(shrink), ratio(shrink, bisect) + " a bisect of them"],
        [
          "shrink --anonymize, 100,000 actions", duration(anonymize),
          ratio(anonymize, bisect) + " a bisect of them",
        ],
        [
          "bisect, 1,000 logs of 100", duration(triage),
          ratio(loop, triage) + " as fast as a shell loop",
        ],
        [
          "check, 1,000 fixtures of 100", duration(check),
          ratio(check, replay) + " a JSON replay of 100,000",
        ],
      ])
  }

  func makeFixtures() throws -> String {
    try FileManager.default.createDirectory(
      atPath: folder + "/fixtures", withIntermediateDirectories: true)
    for number in 0..<1000 { _ = try log(.transfer, 100, named: "fixtures/\(number)") }
    _ = try tool(["check", folder + "/fixtures", "--update"], runs: 1)
    return folder + "/fixtures"
  }

  private func perAction(_ title: String, _ cases: [(String, Workload, Shape, Int)]) throws {
    let rows = try cases.map { name, workload, shape, count in
      let path = try log(workload, count, shape: shape)
      return try [name]
        + [["replay"], ["replay", "--format", "json"], ["bisect"]].map {
          duration(try tool($0 + [path]).nanoseconds / count)
        }
    }
    table(title, [["", "replay", "replay, JSON", "bisect"]] + rows)
  }
}

import Testing

/// Files that version 0.1.0 wrote. They are never regenerated: every later version must read them.
@Suite(.startsPrograms)
@MainActor
struct ReleasedFilesTests {
  private let folder: String = packageRoot + "/Tests/RefoldTests/Released/0.1.0"

  @Test func logsStillMatchTheirExpectations() throws {
    let outcome = try refold("check", folder)
    #expect(outcome.status == 0)
    #expect(outcome.lines.last == "12 fixtures: 12 passed, 0 failed")
  }

  @Test func aStateFileHoldsTheStateThatItWasMadeFrom() throws {
    let outcome = try refold(
      "diff", folder + "/transfer/before.json", folder + "/transfer/completed.ndjson@5")
    #expect(outcome == Outcome(status: 0, output: "no differences\n"))
  }

  @Test func aStateFileStartsAReplay() throws {
    let outcome = try refold(
      "state", "-", "--initial", folder + "/transfer/after.json", "--format", "json",
      input: #""resetError""#)
    #expect(try parsed(outcome.output) == parsed(contents(of: folder + "/transfer/after.json")))
  }
}

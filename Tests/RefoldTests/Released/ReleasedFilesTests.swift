import Testing

/// Files that released versions wrote. They are never regenerated: every later version must read them.
@Suite(.startsPrograms)
@MainActor
struct ReleasedFilesTests {
  private let folder: String = packageRoot + "/Tests/RefoldTests/Released/0.1.0"
  private let shelves: String = packageRoot + "/Tests/RefoldTests/Released/0.2.0"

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

  @Test func logsOfFormat2StillMatchTheirExpectations() throws {
    let outcome = try refold("check", shelves + "/fixtures", features: Shelf.features)
    #expect(outcome.lines.last == "2 fixtures: 2 passed, 0 failed", "\(outcome)")
  }

  @Test(arguments: ["session", "fixtures/fields.ndjson"])
  func theirStatesStillConfirmThem(name: String) throws {
    let outcome = try refold("bisect", shelves + "/" + name, features: Shelf.features)
    #expect(outcome.status == 0)
    #expect(outcome.lines.contains("  the app's own states agree up to step 8"), "\(outcome)")
  }

  @Test func aStateFileOfFieldsHoldsTheStateThatItWasMadeFrom() throws {
    let outcome = try refold(
      "diff", shelves + "/state.json", shelves + "/fixtures/fields.ndjson@7",
      features: Shelf.features)
    #expect(outcome.output == "no differences\n")
  }

  @Test func aStateFileStartsAReplay() throws {
    let outcome = try refold(
      "state", "-", "--initial", folder + "/transfer/after.json", "--format", "json",
      input: #""resetError""#)
    #expect(try parsed(outcome.output) == parsed(contents(of: folder + "/transfer/after.json")))
  }
}

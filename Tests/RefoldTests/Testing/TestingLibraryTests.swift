import Examples
import Foundation
import RefoldTesting
import Testing

@MainActor
struct TestingLibraryTests {
  private let sameAccount: URL = URL(fileURLWithPath: fixture("transfer/same-account.ndjson"))

  @Test func bundledFixturesPassInProcess() {
    // The `app` folder has a log that crashes, which only the command can survive.
    for folder in ["transfer", "counter", "user", "feed"] {
      Fixtures("../../../fixtures/" + folder, of: bundledFeatures).check()
    }
  }

  @Test func replayAndBisectReturnValues() throws {
    let replay = try transferFeature.replay(sameAccount)
    #expect(replay.state.amount == 20 && replay.steps[6].changes == ["amount: 12.5 → 20"])
    #expect(replay.violations.map(\.step) == [8])
    let violation = try transferFeature.bisect(sameAccount)
    #expect(
      violation?.step == 8 && violation?.causeStep == 6 && violation?.action == "submitTransfer")
    #expect(try transferFeature.bisect(sameAccount, invariant: "amount < 100") == nil)
  }

  @Test func failuresPointAtTheFixture() throws {
    func expectIssue(at name: String, line: Int?, saying words: String, _ body: () -> Void) {
      withKnownIssue {
        body()
      } matching: { issue in
        issue.sourceLocation?.fileName == name
          && (line == nil || issue.sourceLocation?.line == line)
          && "\(issue.comments)".contains(words)
      }
    }
    expectIssue(at: "same-account.ndjson", line: 9, saying: "Cause: step 6") {
      transferFeature.expectNoViolation(in: sameAccount)
    }

    let scratch = try Scratch()
    let fixtures = Fixtures(scratch.path, of: transferFeature)
    expectIssue(at: "TestingLibraryTests.swift", line: nil, saying: "no fixtures") {
      fixtures.check()
    }
    try scratch.write(#"{"updateAmount":1}"#, to: "a.ndjson")
    expectIssue(at: "a.ndjson", line: 1, saying: "has no expectation") { fixtures.check() }
    expectIssue(at: "a.ndjson", line: 1, saying: "updated") { fixtures.update() }
    fixtures.check()
    #expect(try refold("check", scratch.path).status == 0)
    try scratch.write(#"{"updateAmount":2}"#, to: "a.ndjson")
    expectIssue(at: "a.expected", line: 3, saying: "amount: expected 1, got 2") { fixtures.check() }
  }
}

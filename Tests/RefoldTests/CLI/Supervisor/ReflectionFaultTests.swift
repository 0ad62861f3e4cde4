import Foundation
import Testing

@testable import RefoldEngine

/// Faults in code that only Refold calls.
@Suite(.startsPrograms)
struct ReflectionFaultTests {
  private func replay(_ log: String) throws -> Outcome {
    try shell("faulty-app replay - --feature looked --timeout 1", input: log)
  }

  @Test func aMirrorThatHangsTimesOut() throws {
    let outcome = try replay(#""stick""#)
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("as through a custom mirror, hung at step 1"))
  }

  @Test func aTrapDeepInAStateIsLaidToReadingIt() throws {
    let outcome = try shell(
      "ulimit -s 512; faulty-app replay - --feature looked",
      input: #"{"bury":{"depth":1500,"count":2}} {"bury":{"depth":1500,"count":3}}"#)
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("as through a custom mirror, crashed at step 2"))
  }

  @Test(arguments: [(Breadcrumb.ThreadOwner.refold, false), (.app, true)])
  func onlyTheAppsOwnThreadsAreLaidToTheApp(owner: Breadcrumb.ThreadOwner, isApps: Bool) {
    let breadcrumb = Breadcrumb()
    breadcrumb.contents.step = 3
    breadcrumb.contents.activity = .reducer
    breadcrumb.contents.ending.thread = owner
    let halt = breadcrumb.halt(.crash)
    #expect(halt.isOnOtherThread == isApps && halt.isFinding == isApps)
  }

  @Test func aDecoderThatIsKeptTraps() throws {
    let outcome = try replay(#"{"later":{"_0":5}}"#)
    #expect(outcome.status == 1)
    #expect(outcome.output.contains("a Decoder or a container was used after the init(from:)"))
  }
}

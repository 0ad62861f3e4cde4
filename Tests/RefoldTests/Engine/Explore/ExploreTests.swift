import Examples
import Foundation
import RefoldEngine
import RefoldTesting
import Testing

@Suite(.startsPrograms)
@MainActor
struct ExploreTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func explore(_ arguments: String..., steps: Int, of feature: (any Replayable)? = nil)
    throws -> JSONValue
  {
    let outcome = try refold(
      arguments: ["explore", "--steps", "\(steps)", "--format", "json"] + arguments,
      features: feature.map { [$0] })
    return try JSONDocument(outcome.output, fileName: outcome.errors).value
  }

  /// `rule at action in N` for each failure.
  private func failures(in result: JSONValue) -> [String] {
    (result["failures"]?.elements ?? []).map {
      "\($0["invariant"]?.string ?? "") at \($0["action"]?.string ?? "the start") in \($0["actions"]?.integer ?? -1)"
    }
  }

  @Test func theDoublePaymentIsFoundInItsShortestFormAndIsALog() throws {
    let result = try explore(
      fixture("transfer/completed.ndjson"), "-o", scratch.path, steps: 20_000)
    #expect(
      failures(in: result) == [
        "noDoubleSubmit at submitTransfer in 7", "amountNotNegative at updateAmount in 1",
      ])
    #expect(result["failures"]?.elements?.map { $0["invented"]?.description } == ["[]", "[1]"])
    #expect(
      scratch.names == [
        "amountNotNegative-updateAmount.ndjson", "noDoubleSubmit-submitTransfer.ndjson",
      ])
    #expect(
      try refold("bisect", scratch[scratch.names[1]]).output.hasPrefix(
        "✗ noDoubleSubmit violated at step 7"))
  }

  @Test func theSearchGoesOnAfterACrash() throws {
    let found = failures(in: try explore(fixture("app/transfer-and-receipt.ndjson"), steps: 3000))
    #expect(found.contains("crash at confirmTransfer in 1"))
    #expect(found.contains("noRouteTwiceInARow at push in 2"))
  }

  @Test func aRaceIsFound() throws {
    #expect(
      failures(in: try explore(fixture("counter/taps.ndjson"), steps: 2000)) == [
        "loadingWhileInFlight at dataLoaded in 3"
      ])
  }

  @Test func theSameStepsAndSeedGiveTheSameSearch() throws {
    let outcomes = try (0..<2).map { _ in
      try refold("explore", "--feature", "feed", "--steps", "500", "--seed", "7")
    }
    #expect(outcomes[0] == outcomes[1])
    #expect(outcomes[0].status == 0)
  }

  @Test(arguments: [false, true])
  func plantedBugsAreFoundAndFixedOnesAreNot(isFixed: Bool) throws {
    let apps: [(any Replayable, String)] = [
      (PlantedBugs.staleAnswer(isFixed: isFixed), "resultsMatchQuery at found in 3"),
      (PlantedBugs.idAfterDelete(isFixed: isFixed), "lastSyncedExists at synced in 4"),
      (PlantedBugs.distantLimit(isFixed: isFixed), "historyIsBounded at type in 51"),
      (PlantedBugs.edgeValue(isFixed: isFixed), "shareIsANumber at setPeople in 1"),
      (PlantedBugs.twoScreens(isFixed: isFixed), "checkoutNeedsAccount at profile.signOut in 7"),
    ]
    for (feature, failure) in apps {
      let found = failures(in: try explore(steps: 20_000, of: feature))
      #expect(found == (isFixed ? [] : [failure]))
    }
  }

  struct Machine: Hashable {
    enum Action: CaseIterable { case a, b, c }

    var place: Int = 0
    var marks: Set<Int> = []
  }

  @Test(arguments: 0..<12 as Range<UInt64>)
  func itAgreesWithAPlainBreadthFirstSearch(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let table = (0..<20).map { _ in (0..<3).map { _ in Int(random.next() % 20) } }
    let reduce: @Sendable (inout Machine, Machine.Action) -> Void = { machine, action in
      machine.place = table[machine.place][Machine.Action.allCases.firstIndex(of: action) ?? 0]
      if machine.place < 4 { machine.marks.formSymmetricDifference([machine.place]) }
    }
    let holds: @Sendable (Machine) -> Bool = { $0.marks.count < 3 || $0.place != 7 }

    var (depths, queue) = ([Machine(): 0], [Machine()][...])
    while let machine = queue.popFirst() {
      for action in Machine.Action.allCases {
        var next = machine
        reduce(&next, action)
        guard depths[next] == nil else { continue }
        depths[next] = depths[machine, default: 0] + 1
        queue.append(next)
      }
    }

    let result = try explore(
      steps: 100_000,
      of: Feature("m", initial: Machine(), reduce: reduce).invariant("r", holds: holds))
    #expect(result["complete"] == .bool(true))
    #expect(result["states"]?.integer == depths.count)
    #expect(
      result["failures"]?.elements?.compactMap { $0["actions"]?.integer }.min()
        == depths.filter { !holds($0.key) }.values.min())
  }

  @Test func aCompleteSearchSaysExactlyWhatItCovered() throws {
    #expect(
      try refold("explore", features: [PlantedBugs.twoScreens(isFixed: true)]).output
        == "✓ no failure in every one of 10 states that these 7 actions reach\n")
  }

  @Test func anExpressionFindsAWayToAState() throws {
    let result = try explore(
      "--invariant", "screens.count < 3", steps: 1000, of: PlantedBugs.twoScreens(isFixed: true))
    #expect(failures(in: result) == ["screens.count < 3 at open in 6"])
  }

  @Test func onlyTheLatestEffectAnswersWhereThatIsDeclared() throws {
    func found(latestOnly: Bool) throws -> [String] {
      let feature = Feature("f", initial: 0) { (count: inout Int, isAnswer: Exchange) in
        count = isAnswer == .answer ? count + 1 : 0
      }
      .invariant("oneAnswerEach") { $0 < 2 }
      .answering(latestOnly: latestOnly) { action, _ in action == .ask ? [.answer] : [] }
      return failures(in: try explore(steps: 1000, of: feature))
    }
    #expect(try found(latestOnly: false) == ["oneAnswerEach at answer in 4"])
    #expect(try found(latestOnly: true) == [])
  }

  enum Exchange { case answer, ask }

  @Test func aLogThatBreaksADeclarationIsSaidTo() throws {
    let log = try scratch.write(#"{"profile":"signIn"}"#, to: "log.ndjson")
    let limits = try explore(log, steps: 1000, of: PlantedBugs.twoScreens(isFixed: true))["limits"]?
      .description
    #expect(
      limits?.contains(
        "the declarations are narrower than the app: by them, profile.signIn cannot come at")
        == true)
  }

  @Test func shrinkObeysAllowing() throws {
    let feature = Feature("f", initial: 0) { (count: inout Int, action: Exchange) in
      count += action == .ask ? 1 : 10
    }
    .invariant("small") { $0 < 10 }
    let log = #""ask" "ask" "ask" "answer""#
    let allowing = feature.allowing { count, action in action == .ask || count >= 2 }
    #expect(try refold("shrink", "-", "-o", "-", input: log, features: [feature]).lines.count == 2)
    #expect(try refold("shrink", "-", "-o", "-", input: log, features: [allowing]).lines.count == 4)
  }

  @Test func atTheMemoryLimitItGoesOnAtRandomAndSaysSo() throws {
    let outcome = try shell(
      "faulty-app explore --feature hoard --memory 64 --steps 3000 --format json")
    #expect(
      outcome.output.contains("the memory limit was reached, so the search went on at random"))
    #expect(outcome.output.contains(#""complete":false"#))
    #expect(outcome.output.contains(#""steps":3000"#))
  }

  @Test func aFailureThatNeedsALeftoverGlobalIsNotReported() throws {
    let outcome = try shell("faulty-app explore --feature leftover --steps 100")
    #expect(outcome.status == 0)
    #expect(outcome.output.contains("did not happen again in a fresh process"))
    #expect(!outcome.output.contains("✓"))
  }

  @Test func everyRuleIsToldApartFromTheOthers() throws {
    let start = Feature("f", initial: 0) { (count: inout Int, _: Bool) in count = min(3, count + 1)
    }
    let feature = (1...70).reduce(start) { feature, number in
      feature.invariant("r\(number)") { $0 < [1: 1, 17: 2, 65: 3][number] ?? 9 }
    }
    let found = try explore(steps: 100, of: feature)["failures"]?.elements ?? []
    #expect(Set(found.compactMap { $0["invariant"]?.string }) == ["r1", "r17", "r65"])
  }

  @Test func aHangIsFound() throws {
    let outcome = try shell(
      "faulty-app explore --feature spinner --steps 100 --timeout 0.3 --format json")
    #expect(
      failures(in: try JSONDocument(outcome.output, fileName: outcome.errors).value) == [
        "hang at next in 3"
      ])
  }

  @Test func theLibraryFailsTheTestWithTheFinding() {
    PlantedBugs.staleAnswer(isFixed: true).explore(steps: 1000)
    withKnownIssue {
      PlantedBugs.staleAnswer(isFixed: false).explore(steps: 1000)
    } matching: { issue in
      issue.comments.first?.rawValue.contains("✗ resultsMatchQuery violated at step 3") == true
    }
  }
}

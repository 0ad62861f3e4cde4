import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

/// A replay says how far the app's own states bear it out.
@MainActor
struct ConfirmationTests {
  struct Item {
    var id: UUID = UUID()
    var quantity: Int = 1
  }

  struct Basket {
    var items: [Item] = []
    var total: Int = 0
  }

  enum Action {
    case add
    case decrement(UUID)
    case charge(Int)
  }

  private static func reduce(_ basket: inout Basket, _ action: Action) {
    switch action {
    case .add: basket.items.append(Item())
    case .charge(let amount): basket.total += amount
    case .decrement(let id):
      for index in basket.items.indices where basket.items[index].id == id {
        basket.items[index].quantity -= 1
      }
    }
  }

  private func feature(from initial: @autoclosure @escaping @Sendable () -> Basket = Basket())
    -> Feature<Basket, Action>
  {
    Feature("f", initial: initial(), reduce: Self.reduce)
      .invariant("notNegative") { $0.total >= 0 && $0.items.allSatisfy { $0.quantity >= 0 } }
  }

  @Test(arguments: [(#""12.0""#, 0), (#""13""#, 1)] as [(String, Int32)])
  func aQuotedNumberInACheckpointIsThatNumber(total: String, status: Int32) throws {
    let log =
      #"{"seq":1,"action":{"charge":12}} {"seq":1,"state":{"$fields":{"items":[],"total":\#(total)}}}"#
    #expect(try refold("bisect", "-", input: log, features: [feature()]).status == status)
  }

  @Test func whatIsBehindALockIsNotSaidToAgree() throws {
    final class Service {
      let lock: NSLock = NSLock()
      var count: Int = 0
    }
    struct Screen { let service: Service = Service() }
    let reduce: @Sendable (inout Screen, Int) -> Void = { $0.service.count += $1 }
    let run = try RecordedRun(from: Screen(), reduce: reduce)
    run.state.service.count = 100
    run.send([1, 2])
    let feature = Feature("f", initial: Screen(), reduce: reduce).invariant("small") {
      $0.service.count < 100
    }
    let output = try refold("bisect", run.folder, features: [feature]).output
    #expect(!output.contains("✓"))
    #expect(output.contains("the app's states say nothing of service, as it is guarded by a lock"))
    #expect(
      try refold("bisect", run.folder, features: [feature.ignoring("service")]).output.contains("✓")
    )
  }

  @Test func aBoxedNumberIsCompared() throws {
    let run = try RecordedRun(from: [String: Any]()) { (state: inout [String: Any], number: Int) in
      state["n"] = NSNumber(value: number)
    }
    run.send([1, 2])
    let feature = Feature("f", initial: [String: Any]()) {
      (state: inout [String: Any], number: Int) in
      state["n"] = NSNumber(value: -number)
    }
    #expect(try refold("replay", run.folder, features: [feature]).output.contains("1 divergence"))
  }

  @Test func readingALazyFieldIsNoDivergence() throws {
    final class Model {
      var count: Int = 0
      lazy var title: String = "Total"
    }
    let reduce: @Sendable (inout Model, Int) -> Void = { $0.count += $1 }
    let run = try RecordedRun(from: Model(), reduce: reduce)
    run.send([1])
    #expect(run.state.title == "Total")
    run.send([2, 3])
    #expect(
      try refold("replay", run.folder, features: [Feature("f", initial: Model(), reduce: reduce)])
        .status == 0)
  }

  @Test func aFolderOfSeveralFeaturesGivesTheNewestSessionOfThisOne() throws {
    let run = try RecordedRun(from: Basket(), reduce: Self.reduce)
    run.send([.charge(1), .charge(2)])
    let other = Recorder<Int, Int>(
      feature: "other", directory: URL(fileURLWithPath: run.folder),
      options: .init(now: { Date() + 60 }))
    other.record(1)
    #expect(try refold("replay", run.folder, features: [feature()]).output.contains("2 actions"))
    #expect(try feature().replay(URL(fileURLWithPath: run.folder)).state.total == 3)
  }

  @Test func aTickSaysUpToWhichStepTheAppAgreed() throws {
    let run = try RecordedRun(from: Basket(), reduce: Self.reduce)
    run.send((1...6).map(Action.charge))
    #expect(
      try refold("bisect", run.folder, features: [feature()]).output == """
        ✓ no violation in 6 actions
          the app's own states agree up to step 5
          notNegative  applied 7 times

        """)
    #expect(
      try refold("bisect", run.folder, "--format", "json", features: [feature()]).output.contains(
        #""confirmedStep":5"#))
    #expect(
      try refold("bisect", "-", input: #"{"charge":1}"#, features: [feature()]).output.contains(
        "no checkpoint confirms"))
  }

  @Test func aReducerThatMakesUUIDsGetsNoTickAndIsToldWhatToDo() throws {
    let run = try RecordedRun(from: Basket(), reduce: Self.reduce)
    run.send([.add])
    run.send([.decrement(run.state.items[0].id), .charge(-1)])
    let outcome = try refold("bisect", run.folder, features: [feature()])
    #expect(outcome.lines.first?.hasPrefix("✗ divergence after step 1") == true)
    #expect(outcome.output.contains("Only dates or UUIDs differ: take them from an ActionContext"))
    #expect(outcome.output.contains("✗ notNegative violated at step 3"))
  }

  @Test func anInitialStateThatMakesUUIDsReplaysAsTheAppRan() throws {
    let run = try RecordedRun(from: Basket(items: [Item()]), reduce: Self.reduce)
    run.send(Array(repeating: .decrement(run.state.items[0].id), count: 2))
    #expect(try feature(from: Basket(items: [Item()])).bisect(run.recorder.fileURLs[0])?.step == 2)
  }

  @Test func aPartOfTheFirstStateThatCannotBeRebuiltIsAWarning() throws {
    struct Screen { var title: String = "", handlers: [() -> Void] = [] }
    let run = try RecordedRun(from: Screen(title: "a", handlers: [{}])) {
      (_: inout Screen, _: Action) in
    }
    run.send([.add])
    let replay = try Feature("f", initial: Screen()) { (_: inout Screen, _: Action) in }.replay(
      run.recorder.fileURLs[0])
    #expect(replay.state.title == "a")
    #expect(replay.warnings.first?.cause.contains("handlers[0]: this cannot be rebuilt") == true)
    #expect(replay.caveats.first?.hasPrefix("a part of the app's first state") == true)
  }

  @Test func aPlainUpdateAcceptsANewDivergenceOnceThereIsAnExpectation() throws {
    let run = try RecordedRun(from: Basket(), reduce: Self.reduce)
    run.send([.charge(1), .charge(2)])
    let doubling = Feature("f", initial: Basket()) { (basket: inout Basket, action: Action) in
      Self.reduce(&basket, action)
      Self.reduce(&basket, action)
    }
    #expect(try refold("check", "--update", run.folder, features: [doubling]).status == 1)
    #expect(try refold("check", "--update", run.folder, features: [feature()]).status == 0)
    #expect(try refold("check", run.folder, features: [doubling]).status == 1)
    #expect(try refold("check", "--update", run.folder, features: [doubling]).status == 0)
    #expect(try refold("check", run.folder, features: [doubling]).status == 0)
  }
}

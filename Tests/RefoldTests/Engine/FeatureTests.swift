import Foundation
import RefoldEngine
import Testing

@MainActor
struct FeatureTests {
  struct Item: Codable {
    var name: String
    var addedAt: Date = Date()
  }

  struct Cart: Codable {
    var items: [Item] = []
    var version: Int = 1
  }

  enum Action: Codable { case add(String) }

  private let cart: Feature<Cart, Action> = Feature("cart", initial: Cart()) { state, action in
    if case .add(let name) = action { state.items.append(Item(name: name)) }
  }
  .ignoring("items[*].addedAt")

  @Test func everyShapeOfReducerFolds() throws {
    let features: [any Replayable] = [
      Feature("f", initial: 0) { (state: inout Int, _: Action) in state += 2 },
      Feature("f", initial: 0) { (state: inout Int, _: Action) -> String in
        state += 2
        return "effect"
      },
      Feature("f", initial: 0) { (state: Int, _: Action) in state + 2 },
      Feature("f", initial: 0) { (state: Int, _: Action) in (state + 2, "effect") },
      Feature("f", initial: 0) { (state: Int, _: Action, context: ActionContext) in
        state + Int(context.now.timeIntervalSinceReferenceDate)
      },
      Feature("f", initial: 0, decode: JSONDecoder()) { (state: inout Int, _: Action) in state += 2
      },
      Feature(
        "f", initial: 0, decode: { $0.count },
        reduce: { (state: inout Int, length: Int) in
          state += length / 9
        }),
    ]
    for feature in features {
      #expect(
        try refold(
          "state", "-", input: #"{"time":2,"action":{"add":{"_0":"a"}}}"#, features: [feature]
        ).output == "2\n")
    }
  }

  @Test func actionsThatAreNotSendableAreDecodedOnTheMainThread() throws {
    final class Probe: Decodable {
      let thread: pthread_t

      init(from _: any Decoder) { thread = pthread_self() }
    }
    let feature = Feature("f", initial: true) { (state: inout Bool, probe: Probe) in
      state = state && probe.thread == pthread_self()
    }
    let log = String(repeating: "{}" + String(repeating: " ", count: 200) + "\n", count: 4000)
    #expect(try refold("state", "-", input: log, features: [feature]).output == "true\n")
  }

  @Test func ignoredPathsAreInNoDiff() throws {
    #expect(
      try refold("replay", "-", "--no-timings", input: #"{"add":"tea"}"#, features: [cart]).lines[1]
        == #"   └─ items[0]: added Item(name: "tea")"#)
    #expect(
      try refold("state", "-", input: #"{"add":"tea"}"#, features: [cart]).output.contains(
        "addedAt"))
    #expect(
      try refold("features", features: [cart.ignoring("items[*].addedOn")]).errors
        == "refold: error: cannot ignore 'items[*].addedOn': Item has no 'addedOn'; did you mean 'addedAt'?\n"
    )
  }

  @Test func renamesChain() throws {
    let feature = cart.renamed("put", to: "insert").renamed("insert", to: "add")
    #expect(
      try refold("replay", "-", input: #"{"put":"a"} {"insert":"b"}"#, features: [feature]).lines
        .count == 5)
  }

  @Test func aTransitionRefusesAValueThatHoldsAnObject() throws {
    final class Box { var count: Int = 0 }
    let feature = Feature("f", initial: [Box()]) { (state: inout [Box], _: Action) in
      state[0].count -= 1
    }
    .transition("grows", of: \.self) { old, _, new in new[0].count >= old[0].count }
    let outcome = try refold("bisect", "-", input: #"{"add":"a"}"#, features: [feature])
    #expect(outcome.status == 2 && outcome.errors.contains("holds a class reference"))
  }

  @Test func anObjectInAPayloadIsShownAsItWasSent() throws {
    final class Counter: Decodable { var count: Int }
    let feature = Feature("f", initial: 0) { (_: inout Int, counter: Counter) in counter.count += 1
    }
    #expect(
      try refold("replay", "-", "--no-timings", input: #"{"count":1}"#, features: [feature]).lines[
        0] == "#1 Counter(count: 1)")
  }

  @Test func theInitialStateIsChecked() throws {
    let outcome = try refold(
      "bisect", "-", "--format", "json", input: #"{"add":"a"}"#,
      features: [cart.invariant("full") { !$0.items.isEmpty }])
    #expect(
      outcome.output
        == #"{"steps":0,"violation":{"invariant":"full","step":0,"line":null,"action":null,"reason":null,"cause":null}}"#
        + "\n")
  }

  @Test func statesFromAnOlderAppAreFilledInAndWarnedOf() throws {
    let log =
      #"{"refold":1,"state":{"items":[],"coupon":5}}"# + "\n" + #"{"seq":8,"action":{"add":"a"}}"#
    let outcome = try refold("state", "-@0", input: log, features: [cart])
    #expect(outcome.output == "items: []\nversion: 1\n")
    #expect(
      outcome.errors.contains("the state has no 'version'")
        && outcome.errors.contains("the key 'coupon' is never read"))
  }

  @Test func aCheckpointIsComparedThroughCodableAndWithoutIgnoredPaths() throws {
    func outcome(name: String) throws -> Int32 {
      let log =
        #"{"seq":1,"action":{"add":"a"}} {"seq":1,"state":{"items":[{"name":"\#(name)","addedAt":0}],"version":1}}"#
      return try refold("replay", "-", input: log, features: [cart]).status
    }
    #expect(try outcome(name: "a") == 0)
    #expect(try outcome(name: "b") == 1)
  }

  @Test func histogramPercentiles() {
    var histogram = Histogram()
    for nanoseconds in 1...100_000 { histogram.add(nanoseconds) }
    #expect(
      (50_000...50_500).contains(histogram.percentile(50))
        && (99_000...99_990).contains(histogram.percentile(99)))
    #expect(histogram.maximum == 100_000 && histogram.total == 5_000_050_000)
  }

  @Test func aResultThatCouldBeTheStateIsNeverDroppedOrAdopted() throws {
    class Base {}
    final class Derived: Base {}
    let features: [any Replayable] = [
      Feature<Int, Action>("f", initial: 3) { state, _ in state * 2 },
      Feature<Int, Action>("f", initial: 3) { state, _ in (state * 2, "effect") },
      Feature<Int?, Action>("f", initial: nil) { _, _ in Int(1) },
      Feature<Base, Action>("f", initial: Base()) { _, _ in Derived() },
      Feature<any Sendable, Action>("f", initial: 1) { _, _ in "next" },
      Feature("f", initial: [String]()) { (_: inout [String], _: Action) in ["effect"] },
    ]
    for feature in features {
      let outcome = try refold("state", "-", input: #"{"add":"a"}"#, features: [feature])
      #expect(outcome.status == 2 && outcome.errors.contains("could be its new state or an effect"))
    }
  }

  @Test func aLongChainOfRulesTypeChecks() {
    @Sendable func reduce(_ cart: inout Cart, _: Action) {}
    let feature = Feature("cart", initial: Cart(), reduce: reduce)
      .invariant("a") { $0.version >= 0 }.invariant("b") { $0.items.count <= 50 }
      .invariant("c") { $0.version - 1 <= $0.items.count }.invariant("d") {
        $0.version < 9 && $0.version > 0
      }
      .invariant("e") { $0.items.count != 7 }.invariant("f") { $0.version + 2 >= 3 }
    #expect(feature.erased.invariants.count == 6)
  }

  @Test func replayingKeepsNoObjectAliveThatTheAppWouldHaveFreed() throws {
    final class Document: Decodable { var title: String }
    struct Desk {
      var documents: [Document] = []
      weak var selected: Document?
    }
    enum DeskAction: Decodable {
      case open(Document)
      case closeAll
    }
    let feature = Feature("desk", initial: Desk()) { (desk: inout Desk, action: DeskAction) in
      guard case .open(let document) = action else {
        desk.documents = []
        return
      }
      desk.documents.append(document)
      desk.selected = document
    }
    .property("first") { $0.documents.first }
    let outcome = try refold(
      "replay", "-", "--from", "2", input: #"{"open":{"title":"a"}} "closeAll""#,
      features: [feature])
    #expect(outcome.output.contains(#"selected: Document(title: "a") → nil"#))
  }

  @Test func neitherAClosureNorAnIgnoredFieldIsKeptAlive() throws {
    final class Object {}
    struct Box { var owner: Object? }
    struct State {
      var callback: (() -> Void)?
      var box: Box
      weak var first: Object?
      weak var second: Object?

      init(_ a: Object, _ b: Object) {
        (callback, box) = ({ _ = a }, Box(owner: b))
        (first, second) = (a, b)
      }
    }
    let feature = Feature("f", initial: State(Object(), Object())) {
      (state: inout State, _: String) in
      (state.callback, state.box.owner) = (nil, nil)
    }
    let outcome = try refold(
      "replay", "-", input: #""drop""#, features: [feature.ignoring("box.owner")])
    #expect(
      outcome.output.contains("first: Object() → nil")
        && outcome.output.contains("second: Object() → nil"))
  }
}

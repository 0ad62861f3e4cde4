import Observation
import RefoldRecorder
import RefoldTesting
import Testing

// The spellings that the manual of version 0.1.0 shows, with no other import than it shows.

private struct Cart: Codable {
  struct Item: Codable {
    var id: UUID
    var addedAt: Date
  }

  var items: [Item] = []
  var total: Int = 0
  var orderCount: Int = 0
  var cardNumber: String?

  var blocker: String? { total > 0 ? nil : "the cart is empty" }
  var canCheckout: Bool { blocker == nil }
}

private enum CartAction: Codable, Equatable {
  case add(Int)
  case enterCard(String)
  case checkout
  case paid
}

private func reduceCart(_ cart: inout Cart, _ action: CartAction) {
  switch action {
  case .add(let price): cart.total += price
  case .enterCard(let number): cart.cardNumber = number
  case .checkout: cart.orderCount += 1
  case .paid: cart.total = 0
  }
}

private func reduceInContext(_ cart: inout Cart, _: CartAction, _ context: ActionContext) {
  cart.items.append(Cart.Item(id: context.uuid(), addedAt: context.now))
}

private protocol Action {}

private struct Increment: Action, Codable {
  var type: String = "increment"
  var amount: Int
}

private struct Tagged: Decodable { var type: String }

private func decodeAction(_ data: Data) throws -> (any Action)? {
  switch try JSONDecoder().decode(Tagged.self, from: data).type {
  case "increment": try JSONDecoder().decode(Increment.self, from: data)
  default: nil
  }
}

@available(macOS 14, iOS 17, *)
@Observable @MainActor
private final class Feed {
  var count: Int = 0

  func apply(_: CartAction) { count += 1 }
}

@MainActor
struct ReleasedManualTests {
  private let scratch: Scratch
  private let cart: Feature<Cart, CartAction> = Feature("cart", initial: Cart(), reduce: reduceCart)

  init() throws {
    scratch = try Scratch()
  }

  private func log(_ text: String) throws -> URL {
    URL(fileURLWithPath: try scratch.write(text, to: "ticket.ndjson"))
  }

  @Test func theReadmesProgramInTheSwift5LanguageMode() throws {
    let outcome = try shell("swift5-app bisect -", input: #"{"add":0} "checkout""#)
    #expect(outcome.lines.first == "✗ canCheckout violated at step 2 (line 1)")
  }

  @Test func fourKindsOfRule() throws {
    let feature =
      cart
      .property("canCheckout", \.canCheckout)
      .invariant("totalNotNegative") { $0.total >= 0 }
      .invariant("canCheckout", whenSending: { $0 == .checkout }, because: \.blocker) {
        $0.canCheckout
      }
      .transition("ordersOnlyGrow", of: \.orderCount) { old, _, new in new >= old }
      .monitor("onePaymentAtATime", memory: false) { isPaying, action, _ in
        defer { isPaying = action == .checkout || (isPaying && action != .paid) }
        return !(isPaying && action == .checkout)
      }
      .ignoring("items[*].addedAt")
      .renamed("put", to: "add")
    let url = try log(#"{"put":3} "checkout" "checkout""#)
    let violation = try #require(try feature.bisect(url))
    #expect(violation.invariant == "onePaymentAtATime")
    #expect(violation.causeStep == 2)
    #expect(violation.report.hasPrefix("✗ onePaymentAtATime violated at step 3"))
    feature.expectNoViolation(in: url, invariant: "totalNotNegative")
    let replay = try feature.replay(url)
    #expect(replay.steps[0].changes == ["total: 0 → 3", "canCheckout: false → true"])
    #expect(replay.violations.map(\.step) == [3])
    #expect(replay.warnings.isEmpty)
  }

  @Test func everyShapeOfReducerWithEveryWayOfDecoding() throws {
    typealias Sum = Feature<Int, CartAction>
    @Sendable func read(_ data: Data) throws -> CartAction? {
      try JSONDecoder().decode(CartAction.self, from: data)
    }
    @Sendable func mutate(_ sum: inout Int, _: CartAction) { sum += 2 }
    @Sendable func mutateWithEffect(_ sum: inout Int, _: CartAction, _: ActionContext) -> String {
      sum += 2
      return "effect"
    }
    @Sendable func next(_ sum: Int, _: CartAction) -> Int { sum + 2 }
    @Sendable func nextInContext(_ sum: Int, _: CartAction, _: ActionContext) -> Int { sum + 2 }
    @Sendable func pair(_ sum: Int, _: CartAction) -> (Int, String) { (sum + 2, "effect") }
    @Sendable func pairInContext(_ sum: Int, _: CartAction, _: ActionContext) -> (Int, String) {
      (sum + 2, "effect")
    }
    let decoder = JSONDecoder()
    let features: [Sum] = [
      Sum("f", initial: 0, reduce: mutate),
      Sum("f", initial: 0, reduce: mutateWithEffect),
      Sum("f", initial: 0, reduce: next),
      Sum("f", initial: 0, reduce: nextInContext),
      Sum("f", initial: 0, reduce: pair),
      Sum("f", initial: 0, reduce: pairInContext),
      Sum("f", initial: 0, decode: read, reduce: mutate),
      Sum("f", initial: 0, decode: read, reduce: mutateWithEffect),
      Sum("f", initial: 0, decode: read, reduce: next),
      Sum("f", initial: 0, decode: read, reduce: nextInContext),
      Sum("f", initial: 0, decode: read, reduce: pair),
      Sum("f", initial: 0, decode: read, reduce: pairInContext),
      Sum("f", initial: 0, decode: decoder, reduce: mutate),
      Sum("f", initial: 0, decode: decoder, reduce: mutateWithEffect),
      Sum("f", initial: 0, decode: decoder, reduce: next),
      Sum("f", initial: 0, decode: decoder, reduce: nextInContext),
      Sum("f", initial: 0, decode: decoder, reduce: pair),
      Sum("f", initial: 0, decode: decoder, reduce: pairInContext),
    ]
    let url = try log(#"{"time":2,"action":{"paid":{}}}"#)
    for feature in features { #expect(try feature.replay(url).state == 2) }
  }

  @available(macOS 14, iOS 17, *)
  @Test func aClassMutatedInPlace() throws {
    let feed = Feature("feed", initial: Feed()) { (feed: inout Feed, action: CartAction) in
      feed.apply(action)
    }
    #expect(try feed.replay(log(#""paid" "paid""#)).state.count == 2)
  }

  @Test func protocolActions() throws {
    let recorder = Recorder<Int, any Action>(feature: "app", directory: scratch.url) { action in
      guard let action = action as? any Encodable else { return Data(#"{"type":"other"}"#.utf8) }
      return try JSONEncoder().encode(action)
    }
    struct Other: Action {}
    for action: any Action in [Increment(amount: 2), Other(), Increment(amount: 3)] {
      recorder.record(action)
    }
    let app = Feature<Int, any Action>("app", initial: 0, decode: decodeAction) {
      (state: Int, action: any Action) in state + ((action as? Increment)?.amount ?? 0)
    }
    #expect(try app.replay(recorder.fileURLs[0]).state == 5)
  }

  @Test func recordingWithOptions() throws {
    var options = Recorder<Cart, CartAction>.Options(
      appVersion: "2.1", checkpointInterval: 100, sizeCap: 10_000_000)
    options.redact = .init(
      action: { if case .enterCard = $0 { .enterCard("•") } else { $0 } },
      state: { cart in
        var cart = cart
        cart.cardNumber = cart.cardNumber.map { _ in "•" }
        return cart
      })
    var live = Cart(total: 4)
    let recorder = Recorder<Cart, CartAction>(
      feature: "cart", directory: scratch.url, startingFrom: live, options: options)
    for action: CartAction in [.enterCard("4111"), .add(1)] {
      recorder.record(action, state: live)
      reduceCart(&live, action)
    }
    recorder.checkpoint(live)
    let replay = try cart.replay(recorder.fileURLs[0])
    #expect(replay.state.total == 5)
    #expect(replay.state.cardNumber == "•")
    #expect(replay.violations.isEmpty)
  }

  @Test func timeAndFreshIDs() throws {
    let recorder = Recorder<Cart, CartAction>(feature: "cart", directory: scratch.url)
    var live = Cart()
    reduceInContext(&live, .paid, recorder.record(.paid))
    let feature = Feature("cart", initial: Cart(), reduce: reduceInContext)
    #expect(try feature.replay(recorder.fileURLs[0]).state.items.map(\.id) == live.items.map(\.id))
  }

  @Test func fixtures() throws {
    _ = try log(#"{"add":1}"#)
    withKnownIssue {
      Fixtures(scratch.path, of: cart).update(only: [], acceptingFailures: false)
    }
    Fixtures(scratch.path, of: cart).check()
    #expect(scratch.names == ["ticket.expected", "ticket.ndjson"])
  }
}

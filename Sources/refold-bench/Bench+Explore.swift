import Examples
import RefoldEngine

/// Three dials that wrap around, and so a known number of states.
private struct Dials: Hashable {
  enum Action: CaseIterable { case a, b, c, resetA, swap, toggle }

  var a: Int = 0
  var b: Int = 0
  var c: Int = 0
  var isOn: Bool = false

  mutating func apply(_ action: Action) {
    switch action {
    case .a: a = (a + 1) % 64
    case .b: b = (b + 1) % 64
    case .c: c = (c + 1) % 64
    case .resetA: a = 0
    case .swap: (b, c) = (c, b)
    case .toggle: isOn.toggle()
    }
  }

  var isSound: Bool { a + b + c < 1000 }
}

/// The search, in one process.
extension Bench {
  func explore() throws {
    let dials = Feature("dials", initial: Dials()) { (dials: inout Dials, action: Dials.Action) in
      dials.apply(action)
    }
    .invariant("isSound") { $0.isSound }
    var counts: Set<Int> = []
    let byHand = median(of: 5) { counts.insert(Self.searchByHand()) }
    let settings = ExploreSettings(seconds: 100, steps: nil)
    let complete = try median(of: 5) {
      counts.insert(try dials.exploration(from: [], settings: settings).coverage.stateCount)
    }
    guard counts.count == 1, let count = counts.first else {
      throw RefoldError(.other("the searches disagree: \(counts)"))
    }

    var random = ExploreSettings(seconds: nil, steps: 3_000_000)
    random.isOnlyAtRandom = true
    let log = URL(fileURLWithPath: try log(.transfer, 10))
    let walks = try median(of: 3) {
      _ = try transferFeature.exploration(from: [log], settings: random)
    }
    table(
      "explore",
      [
        ["all \(grouped(count)) states, by hand with a Set", duration(byHand), ""],
        ["all \(grouped(count)) states", duration(complete), ratio(complete, byHand)],
        [
          "at random on the transfer, actions a second", grouped(3_000_000 * 1_000_000_000 / walks),
          "",
        ],
      ])
  }

  /// Returns how many states there are.
  private static func searchByHand() -> Int {
    var (seen, queue, next) = (Set([Dials()]), [Dials()], 0)
    while next < queue.count {
      for action in Dials.Action.allCases {
        var state = queue[next]
        state.apply(action)
        precondition(state.isSound)
        if seen.insert(state).inserted { queue.append(state) }
      }
      next += 1
    }
    return seen.count
  }
}

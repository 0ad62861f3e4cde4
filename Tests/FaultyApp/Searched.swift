import RefoldCLI

// Features that are hard on a search.

enum Direction { case next, back }

/// Each state is new, and takes 400 KB.
@MainActor let hoard: Feature<[Int], Direction> = Feature(
  "hoard", initial: Array(repeating: 0, count: 50_000)
) {
  (numbers: inout [Int], direction: Direction) in
  numbers[0] = 2 &* numbers[0] &+ (direction == .next ? 1 : 2)
}

@MainActor private var callCount: Int = 0

/// It fails only after more calls than any one path has.
@MainActor let leftover: Feature<Bool, Direction> = Feature("leftover", initial: false) {
  (isBroken: inout Bool, _: Direction) in
  callCount += 1
  isBroken = callCount == 2
}
.invariant("isWhole") { !$0 }

@MainActor let spinner: Feature<Int, Direction> = Feature("spinner", initial: 0) {
  (count: inout Int, direction: Direction) in
  count = direction == .next ? count + 1 : 0
  while count == 3 { callCount &+= ProcessInfo.processInfo.processorCount }
}

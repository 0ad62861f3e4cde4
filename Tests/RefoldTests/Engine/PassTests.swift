import Testing

@testable import RefoldEngine

/// A pass needs no log, feature or reducer.
struct PassTests {
  /// Counts up to a number, and finds every third step at fault.
  private final class Counting: StepSource {
    let fileName: String = "counting"
    let resumedStep: Int? = nil
    let haltStep: Int = .max
    private var remaining: Int

    init(to count: Int) { remaining = count }

    func start(_: inout Step, in _: Pass.Detail) {}

    func advance() -> StepEvent? {
      remaining -= 1
      return remaining < 0 ? nil : .step(at: nil)
    }

    func take(_ step: inout Step, in _: Pass.Detail) {
      step.action = NamedAction(NamedAction.gap)
      if step.number % 3 == 0 { step.failures = [.violation(rule: "third", reason: nil)] }
    }

    func compareCheckpoint() -> CheckpointResult { .noNews }
    func markHalt(_: inout Step, in _: Pass.Detail) {}
    func snapshot(after _: inout Step) -> Snapshot { Snapshot() }
    var judged: (live: LiveState, tracker: ActivityTracker)? { nil }
    func wholeState(beside snapshot: Snapshot) -> Value { snapshot.state }
    func stateFile() -> String { "0" }
    func forgetRuleUses() {}
    func conclude(_: inout Verdict) {}
  }

  @Test(arguments: [
    (Pass.OutsideRange.unjudged, [4, 5, 6], 1), (.lent, Array(0...6), 1), (.judged, [4, 5, 6], 3),
  ])
  func itKeepsToItsRange(outside: Pass.OutsideRange, lent: [Int], violations: Int) throws {
    var options = Pass.Options(.actions)
    options.range = StepRange(from: .step(4), to: .step(6))
    options.outsideRange = outside
    let pass = Pass(over: Counting(to: 10), options)
    var numbers: [Int] = []
    try pass.forEachStep { numbers.append($0.number) }
    #expect(numbers == lent)
    #expect(try pass.finish().violationCount == violations)
  }
}

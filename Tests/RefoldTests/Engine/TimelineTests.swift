import RefoldEngine
import RefoldReflection
import Testing

@testable import Examples

@MainActor
struct TimelineTests {
  private func record(of feature: String, _ random: inout SeededGenerator) -> String {
    let number = random.next() % 5
    let choices =
      feature == "feed"
      ? [
        #""refresh""#, #"{"failed":"\#(number)"}"#,
        #"{"loaded":[{"id":\#(number),"title":"t","likes":\#(random.next() % 99)}]}"#,
      ]
      : [
        #"{"updateAmount":\#(random.next() % 999)}"#, #""submitTransfer""#,
        #"{"transferFailed":"unknown"}"#,
        #"{"selectFromAccount":{"id":"\#(number)","name":"n"}}"#,
        #"{"accountsLoaded":[{"id":"\#(number)","name":"n"}]}"#,
      ]
    return choices[Int(random.next() % UInt64(choices.count))]
  }

  /// A step's state, changes and violations.
  private func description(of step: Step, of feature: AnyFeature) -> String {
    ByteBuffer.string { output in
      let writer = StepJSONWriter(to: output, of: feature, lines: false, timings: false)
      writer.write(state: step.diff.after, atStep: step.number)
      if step.number > 0 { writer.write(step) }
    }
  }

  @Test(arguments: ["transfer", "feed"])
  func anyMovesReachTheStateOfAPlainReplay(name: String) throws {
    let feature: any Replayable = name == "feed" ? feedFeature : transferFeature
    var random = SeededGenerator(seed: 5)
    var versions = [(0..<120).map { _ in record(of: name, &random) }]
    let timeline = try Timeline(of: openLog(versions[0].joined(separator: "\n"), of: feature)) {
      _ in nil
    }
    for _ in 0..<150 {
      var records = versions[versions.count - 1]
      let number = Int(random.next() % UInt64(records.count))
      switch random.next() % 8 {
      case 0: try timeline.move(to: max(0, timeline.position - 1))
      case 1: _ = try timeline.advance { $0.number % 7 == 0 }
      case 2:
        let expected = max(0, (timeline.position - 1) / 23 * 23)
        _ = try timeline.retreat { $0.number % 23 == 0 }
        #expect(timeline.position == expected)
      case 3:
        try timeline.skip(number + 1)
        records.remove(at: number)
        versions.append(records)
      case 4:
        records.insert(record(of: name, &random), at: timeline.position)
        try timeline.send(records[timeline.position])
        versions.append(records)
      case 5: if try timeline.undo() { versions.removeLast() }
      default: try timeline.move(to: number)
      }
      let plain = try openLog(versions[versions.count - 1].joined(separator: "\n"), of: feature)
        .fold(Fold.Options(.changes))
      while plain.step.number < timeline.position, try plain.advance() {}
      #expect(
        description(of: timeline.step, of: feature.erased)
          == description(of: plain.step, of: feature.erased))
    }
  }

  @Test(arguments: 0..<30 as Range<UInt64>)
  func shrinkingIsOneMinimal(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let numbers = (0..<200).map { _ in Int(random.next() % 30) - 10 }
    func failure(in numbers: [Int]) -> Failure? {
      var sum = 0
      let index = numbers.firstIndex { number in
        sum += number
        return sum > 150
      }
      return index.map {
        Failure(crashAt: $0 + 1, action: "add", reason: "", site: "\(numbers[$0] % 2)")
      }
    }
    let original = try #require(failure(in: numbers))
    func failsAlike(_ numbers: [Int]) -> Bool {
      guard var found = failure(in: numbers) else { return false }
      found.step = original.step
      return found == original
    }
    var shrinker = Shrinker(numbers, failing: original)
    try shrinker.run { candidate, _ in failure(in: candidate) }
    let best = shrinker.best
    #expect(failsAlike(best))
    for index in best.indices { #expect(!failsAlike(Array(best[..<index] + best[(index + 1)...]))) }
  }

  @Test func aStateWithAClosureIsNeverCopied() throws {
    struct State {
      var number: Int = 0
      let next: () -> Int = {
        var count = 0
        return {
          count += 1
          return count
        }
      }()
    }
    let feature = Feature("f", initial: State()) { (state: inout State, _: String) in
      state.number = state.next()
    }
    let timeline = try Timeline(of: openLog(String(repeating: "\"a\"\n", count: 40), of: feature)) {
      _ in nil
    }
    for step in [20, 18, 35] {
      try timeline.move(to: step)
      #expect(try timeline.snapshot().state.field(0).signed == step)
    }
  }
}

import RefoldReflection
import Testing

@testable import Examples
@testable import RefoldEngine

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
  private func description(of step: Step) -> String {
    ByteBuffer.string { output in
      let writer = StepWriter(forExpectationIn: output)
      writer.write(state: step.diff.after, atStep: step.number)
      writer.write(step)
    }
  }

  private func surveyed(_ script: Script, of log: Log) throws -> Timeline {
    log.context.timeline = nil
    let timeline = try Timeline.of(script, in: log.reference, context: log.context)
    _ = try timeline.survey(isEdited: true)
    return timeline
  }

  @Test(arguments: ["transfer", "feed"])
  func anyVisitsAndEditsGiveTheStepsOfAPlainReplay(name: String) throws {
    let feature = try #require(bundledFeatures.first { $0.erased.name == name })
    var random = SeededGenerator(seed: 5)
    var records = (0..<120).map { _ in record(of: name, &random) }
    let log = try openLog(records.joined(separator: "\n"), of: feature)
    let runner = LocalRunner(log.context)
    var script = try runner.script(of: log.reference)
    for round in 0..<20 {
      let place = Int(random.next() % UInt64(records.count))
      if round % 2 == 0 {
        script = script.removing(step: place + 1)
        records.remove(at: place)
      } else {
        records.insert(record(of: name, &random), at: place)
        script = try runner.sending(
          records[place], afterStep: place, of: script, in: log.reference, serial: round)
      }
      let plain = try openLog(records.joined(separator: "\n"), of: feature).pass(
        Pass.Options(.changes))
      var expected: [String] = []
      try plain.forEachStep { expected.append(description(of: $0)) }

      let timeline = try surveyed(script, of: log)
      for _ in 0..<8 {
        let first = Int(random.next() % UInt64(records.count))
        let range = first...min(records.count, first + Int(random.next() % 4))
        var visited: [String] = []
        try timeline.visit(range) { step in
          visited.append(description(of: step))
          return false
        }
        #expect(visited == Array(expected[range]))
      }
      #expect(try timeline.lastStep(through: place) { $0.number % 23 == 0 } == place / 23 * 23)
    }
  }

  @Test(arguments: 0..<30 as Range<UInt64>)
  func shrinkingIsOneMinimal(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let numbers = (0..<200).map { _ in Int(random.next() % 30) - 10 }
    func failure(in numbers: [Int]) -> Finding? {
      var sum = 0
      let index = numbers.firstIndex { number in
        sum += number
        return sum > 150
      }
      return index.map {
        Finding(
          .violation(rule: "small", reason: "\(numbers[$0] % 2)"), step: $0 + 1, line: 0,
          action: "add")
      }
    }
    let original = try #require(failure(in: numbers))
    func failsAlike(_ numbers: [Int]) -> Bool {
      failure(in: numbers)?.failure == original.failure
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
    let log = try openLog(String(repeating: "\"a\"\n", count: 40), of: feature)
    let timeline = try surveyed(LocalRunner(log.context).script(of: log.reference), of: log)
    for number in [20, 18, 35] {
      var found: Int64?
      try timeline.visit(number...number) { step in
        found = step.diff.after.state.field(0).signed
        return true
      }
      #expect(found == Int64(number))
    }
  }
}

import Foundation
import Observation
import RefoldEngine
import Testing

/// Writing a value by its fields and rebuilding it gives that value.
struct RoundTripTests {
  @Test(arguments: [false, true])
  func randomValues(byMirrorAlone: Bool) throws {
    for seed in 0..<600 as Range<UInt64> {
      var random = SeededGenerator(seed: seed)
      let value = random.everything()
      let form = recorded(value, byMirrorAlone: byMirrorAlone)
      try #require(form.obstacles == [], "seed \(seed)")
      try #require(form.json == recorded(value).json, "seed \(seed)")
      let reading = readByFields(form.json, as: Everything.self)
      try #require(reading.error == nil, "\(form.json)")
      try #require(reading.warnings == [], "\(form.json)")
      try #require(reading.actions == [value], "\(form.json)")
    }
  }

  @available(macOS 14, iOS 17, *)
  @Observable final class Model { var count: Int = 0 }

  @available(macOS 14, iOS 17, *)
  @Test(arguments: [false, true])
  func anObservableModel(byMirrorAlone: Bool) {
    let model = Model()
    model.count = 7
    let form = recorded([model], byMirrorAlone: byMirrorAlone)
    #expect(form.obstacles == [])
    #expect(readByFields(form.json, as: [Model].self).actions.first?.map(\.count) == [7])
  }

  @Test func theFormIsThatOfDiffs() {
    enum Action {
      case respond(Result<[Int], any Error>)
      case delete(IndexSet, in: Range<Int>)
    }
    #expect(recorded(Action.respond(.success([1]))).json == #"{"respond":{"success":[1]}}"#)
    #expect(
      recorded(Action.delete([3, 1], in: 0..<5)).json
        == #"{"delete":{"_0":[1,3],"in":{"lowerBound":0,"upperBound":5}}}"#)
  }

  @Test func valuesThatAreNotEqualToThemselves() {
    let form = recorded((Double.nan, Decimal.nan, -0.0 as Float)).json
    let rebuilt = readByFields(form, as: (Double, Decimal, Float).self).actions.first
    #expect(rebuilt?.0.isNaN == true)
    #expect(rebuilt?.1.isNaN == true)
    #expect(rebuilt?.2.sign == .minus)
  }

  /// Damage is anything from a changed digit to a part of another record in the wrong place.
  @Test func mutatedRecordsAreReadOrRefused() {
    var (random, refusedCount) = (SeededGenerator(seed: 7), 0)
    for _ in 0..<1500 {
      let record = random.mutation(
        of: recorded(random.everything()).json, with: recorded(random.everything()).json)
      let reading = readByFields(record, as: Everything.self)
      if reading.error != nil { refusedCount += 1 }
      #expect(reading.error?.hasPrefix("log:") ?? (reading.actions.count == 1), "\(record)")
    }
    #expect((300..<1400).contains(refusedCount))
  }

  enum Tone: String, Codable {
    case low = "LOW"
    case high
  }
  enum Level: Int, Codable {
    case first = 10
    case second
  }

  struct Cents: Codable, Equatable {
    var amount: Int

    init(amount: Int) { self.amount = amount }
    init(from decoder: any Decoder) throws {
      amount = try [String: Int](from: decoder)["amount", default: 0] / 100
    }
    func encode(to encoder: any Encoder) throws { try ["amount": amount * 100].encode(to: encoder) }
  }

  enum Conforming: Codable, Equatable {
    case none
    case all(
      Tone, Level, Date, Duration, Range<Int>, [Tone: Int], [[Int]: [Int]], Cents, note: String?)
  }

  enum Plain: Equatable {
    enum Tone: String {
      case low = "LOW"
      case high
    }
    enum Level: Int {
      case first = 10
      case second
    }

    case none
    case all(
      Tone, Level, Date, Duration, Range<Int>, [Tone: Int], [[Int]: [Int]], Cents, note: String?)
  }

  @Test func addingOrDroppingAConformanceKeepsLogsReadable() throws {
    let (date, pairs) = (Date(timeIntervalSinceReferenceDate: 0.25), [[1, 2]: [3, 4]])
    let conforming: [Conforming] = [
      .none,
      .all(
        .low, .second, date, .seconds(1.5), 1..<2, [.low: 1], pairs, Cents(amount: 3), note: nil),
    ]
    let plain: [Plain] = [
      .none,
      .all(
        .low, .second, date, .seconds(1.5), 1..<2, [.low: 1], pairs, Cents(amount: 3), note: nil),
    ]
    #expect(read(try JSONEncoder().encode(conforming), as: Plain.self).actions == plain)
    #expect(
      readByFields(recorded(plain[0]).json, recorded(plain[1]).json, as: Conforming.self).actions
        == conforming)
  }
}

extension SeededGenerator {
  /// Some JSON with one of its values replaced: by a part of `donor`, by one of its own, or by an edge value.
  mutating func mutation(of json: String, with donor: String) -> String {
    func parts(of form: JSONValue) -> [JSONValue] {
      [form]
        + (form.elements ?? form.members?.sorted { $0.key < $1.key }.map(\.value) ?? []).flatMap(
          parts)
    }
    let forms = [json, donor].map { (try? JSONDocument($0, fileName: "").value) ?? .null }
    let edges: [JSONValue] = [
      .null, .number("-1"), .number("1e400"), .number("9223372036854775807"), .string("nan"),
      .array([]),
      .object([:]), .object(["$ref": .string("state")]), .string("Swift.UnsafeRawPointer"),
    ]
    let choices = next() % 3 == 0 ? edges : forms.flatMap(parts)
    let replacement = choices[Int(next() % UInt64(choices.count))]
    var countdown = Int(next() % UInt64(parts(of: forms[0]).count))
    func mutated(_ form: JSONValue) -> JSONValue {
      countdown -= 1
      if countdown == -1 { return replacement }
      if let elements = form.elements { return .array(elements.map(mutated)) }
      guard let members = form.members?.sorted(by: { $0.key < $1.key }) else { return form }
      return .object(Dictionary(uniqueKeysWithValues: members.map { ($0.key, mutated($0.value)) }))
    }
    return mutated(forms[0]).description
  }
}

import Foundation
import RefoldLog
import Testing

/// Whatever `JSONEncoder` writes must decode as `JSONDecoder` decodes it.
struct AgreementTests {
  /// Tries one type after another, as apps do.
  enum Loose: Codable, Equatable {
    case null
    case flag(Bool)
    case whole(Int)
    case real(Double)
    case date(Date)
    case text(String)
    case list([Loose])
    case map([String: Loose])

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      let readings: [() throws -> Loose] = [
        { try .flag(value.decode(Bool.self)) }, { try .whole(value.decode(Int.self)) },
        { try .real(value.decode(Double.self)) }, { try .date(value.decode(Date.self)) },
        { try .text(value.decode(String.self)) }, { try .list(value.decode([Loose].self)) },
      ]
      let found = value.decodeNil() ? Loose.null : readings.lazy.compactMap { try? $0() }.first
      self = try found ?? .map(value.decode([String: Loose].self))
    }

    func encode(to encoder: any Encoder) throws {
      var value = encoder.singleValueContainer()
      switch self {
      case .null: try value.encodeNil()
      case .flag(let content as any Encodable), .whole(let content as any Encodable),
        .real(let content as any Encodable),
        .date(let content as any Encodable), .text(let content as any Encodable),
        .list(let content as any Encodable),
        .map(let content as any Encodable):
        try value.encode(content)
      }
    }
  }

  class Base: Codable {
    var id: Int

    init(id: Int) {
      self.id = id
    }
  }

  final class Derived: Base {
    private enum Keys: CodingKey { case nested, list }

    var numbers: [Int?] = []
    var path: String = ""

    override init(id: Int) { super.init(id: id) }

    required init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: Keys.self)
      var list = try container.nestedContainer(keyedBy: Keys.self, forKey: .nested)
        .nestedUnkeyedContainer(forKey: .list)
      path = list.codingPath.map(\.stringValue).joined(separator: ".") + " \(list.count ?? -1)"
      while !list.isAtEnd { numbers.append(try list.decodeNil() ? nil : list.decode(Int.self)) }
      try super.init(from: container.superDecoder())
    }

    override func encode(to encoder: any Encoder) throws {
      var container = encoder.container(keyedBy: Keys.self)
      var nested = container.nestedContainer(keyedBy: Keys.self, forKey: .nested)
      try nested.encode(numbers, forKey: .list)
      try super.encode(to: container.superEncoder())
    }
  }

  enum Level: Int, Codable { case low, high }

  enum Choice: Codable {
    case none
    case one(Int?)
    case mixed(Int?, label: String?)
    case type(String)
    case action(Level)
    case state(seq: Int)
  }

  struct Everything: Codable {
    var integers: [Int64], unsigned: UInt64, small: Int8, doubles: [Double], float: Float,
      decimal: Decimal
    var text: String, optional: String?, date: Date, data: Data, url: URL?, id: UUID,
      range: Range<Int>
    var set: Set<Int>, byNumber: [Int: String], byLevel: [Level: Int], large: [String: Int]
    var choices: [Choice], loose: Loose, derived: Derived
  }

  private func text(_ random: inout SeededGenerator) -> String {
    let pieces = [
      "a", "12", "2027-01-02T09:00:00Z", "nan", "\"", "\\", "/", "\n", "\0", "é", "😀", "\u{2028}",
      "type", "_0",
    ]
    return (0..<random.next() % 3).map { _ in pieces.randomElement(using: &random) ?? "" }.joined()
  }

  private func double(_ random: inout SeededGenerator) -> Double {
    let any = Double(bitPattern: random.next())
    return random.next() % 2 == 0 && any.isFinite && any.isNormal
      ? any : Double(Int32(truncatingIfNeeded: random.next())) / 1000
  }

  private func loose(_ random: inout SeededGenerator, depth: Int) -> Loose {
    switch random.next() % (depth > 0 ? 7 : 5) {
    case 0: .null
    case 1: .flag(random.next() % 2 == 0)
    case 2: .whole(Int(truncatingIfNeeded: random.next()))
    case 3: .real(Double(random.next() % 1000) / 4)
    case 4: .text(text(&random))
    case 5: .list((0..<3).map { _ in loose(&random, depth: depth - 1) })
    default:
      .map(
        Dictionary((0..<3).map { _ in (text(&random), loose(&random, depth: depth - 1)) }) { $1 })
    }
  }

  private func choice(_ random: inout SeededGenerator) -> Choice {
    let choices: [Choice] = [
      .none, .one(nil), .one(1), .mixed(nil, label: "a"), .mixed(2, label: nil), .type("none"),
      .action(.high), .state(seq: 9),
    ]
    return choices[Int(random.next() % 8)]
  }

  private func everything(_ random: inout SeededGenerator) -> Everything {
    let derived = Derived(id: Int(random.next() % 100))
    derived.numbers = [1, nil, Int(random.next() % 100)]
    let digits = String(String(random.next()) + String(random.next())).prefix(
      1 + Int(random.next() % 37))
    return Everything(
      integers: [.min, .max, Int64(bitPattern: random.next())], unsigned: random.next(),
      small: Int8(truncatingIfNeeded: random.next()),
      doubles: [double(&random), double(&random), -0.0], float: Float(random.next()) / 7,
      decimal: Decimal(string: "-\(digits)e\(Int(random.next() % 60) - 40)") ?? 0,
      text: text(&random),
      optional: random.next() % 2 == 0 ? nil : text(&random),
      date: Date(timeIntervalSinceReferenceDate: double(&random)),
      data: Data(text(&random).utf8), url: URL(string: "https://example.com/\(random.next())?a=b"),
      id: ActionContext(now: Date(), seed: random.next()).uuid(), range: 1..<5,
      set: [Int(random.next() % 9), 3],
      byNumber: [Int(random.next() % 9): text(&random)], byLevel: [.low: 1],
      large: Dictionary(
        uniqueKeysWithValues: (0..<Int(random.next() % 120)).map { ("key\($0)", $0) }),
      choices: (0..<4).map { _ in choice(&random) }, loose: loose(&random, depth: 3),
      derived: derived)
  }

  private func expectAgreement<T: Codable>(on value: T, isPretty: Bool) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = isPretty ? .prettyPrinted : []
    let data = try encoder.encode(value)
    let expected = try Captured(JSONDecoder().decode(T.self, from: data))
    for record in [data, #"{"seq":1,"action":"#.utf8 + data + "}".utf8] {
      let reading = read(#"{"refold":2,"dates":"2001"}"#.utf8 + record, as: T.self)
      let action = try #require(reading.actions.first, "\(reading.error ?? "")")
      let differences = try expected.changes(to: Captured(action))
      #expect(differences == [])
      #expect(reading.warnings == [])
    }
  }

  @Test func agreesWithJSONDecoder() throws {
    var random = SeededGenerator(seed: 3)
    for round in 0..<200 {
      try expectAgreement(on: everything(&random), isPretty: round % 4 == 0)
      try expectAgreement(on: choice(&random), isPretty: false)
    }
  }

  @Test func leniencyElsewhereLeavesAValidValueAlone() {
    enum Action: Codable, Equatable { case set(count: Int, value: Loose) }
    let reading = read(#"{"type":"SET","count":"3","value":"12"}"#.utf8, as: Action.self)
    #expect(reading.actions == [.set(count: 3, value: .text("12"))])
  }

  @Test func leniencyForOneKeyLeavesItsSiblingsAlone() {
    struct Payment: Decodable, Equatable {
      enum Keys: CodingKey { case reference, amount, at }

      var reference: String
      var amount: Decimal
      var at: Date

      init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Keys.self)
        let number = try? container.decode(Int.self, forKey: .reference)
        reference =
          try number.map { "number \($0)" } ?? container.decode(String.self, forKey: .reference)
        amount = try container.decode(Decimal.self, forKey: .amount)
        at = try container.decode(Date.self, forKey: .at)
      }
    }
    let log =
      #"{"reference":"123","amount":12.5,"at":0} {"reference":"123","amount":"12.50","at":"2001-01-01T00:00:00Z"}"#
    let payments = read(log.utf8, as: Payment.self).actions
    #expect(payments.map(\.reference) == ["123", "123"] && payments.first == payments.last)
  }

  @Test func aFaultDeepInARecordIsFoundWithoutEndlessRetries() {
    final class Link: Decodable {
      var size: Int
      var next: Link?
    }
    let record =
      String(repeating: #"{"size":"1","next":"#, count: 30) + #"{"size":"x"}"#
      + String(repeating: "}", count: 30)
    #expect(
      read(record.utf8, as: Link.self).error?.contains(#"next.size: "x" is not a number"#) == true)
  }

  @Test func aValueLostToTheAppsOwnFallbackIsWarnedOf() {
    struct Lossy: Decodable {
      enum Keys: CodingKey { case count }

      var count: Int?

      init(from decoder: any Decoder) throws {
        count = try? decoder.container(keyedBy: Keys.self).decode(Int.self, forKey: .count)
      }
    }
    #expect(
      read(#"{"count":"2"}"#.utf8, as: Lossy.self).warnings == [
        "log:1:2: the key 'count' is never read"
      ])
  }
}

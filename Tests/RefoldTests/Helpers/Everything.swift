import Foundation
import Observation
import RefoldEngine

#if canImport(CoreGraphics)
  import CoreGraphics
#endif

protocol Shape: Sendable {}

struct Circle: Shape, Equatable { var radius: Double }
struct Sized<Unit: FixedWidthInteger & Sendable>: Shape, Equatable { var size: Unit }
private enum Arrow: Shape, Equatable {
  case up
  case turned(by: Int)
}

/// A value of each kind that can be rebuilt. Its `==` is the compiler's, and so owes nothing to Refold.
indirect enum Everything: Equatable {
  enum Nothing: Equatable {}
  enum Tone: String, Equatable, Hashable {
    case low = "LOW"
    case high = "high note"
  }
  enum Packed<Content: Equatable>: Equatable {
    case none
    case flag(Bool)
    case content(Content)
    case both(Bool, Content)
  }
  struct Blank: Equatable {}

  struct Numbers: Equatable {
    var a: Int8, b: UInt16, c: Int32, d: UInt64, e: Int, f: Float, g: Double, h: Decimal, i: CGFloat
    var isOn: Bool
  }

  struct Row: Equatable, Identifiable {
    let id: Int
    private var secret: Marked<Row, String>
    @Clamped var level: Int

    init(id: Int, secret: String) {
      self.id = id
      self.secret = Marked(rawValue: secret)
      self._level = Clamped(wrappedValue: id, limit: id % 7)
    }
  }

  @propertyWrapper
  struct Clamped: Equatable {
    var wrappedValue: Int
    var limit: Int
    var note: String = String(repeating: "long enough for the heap ", count: 2)
  }

  class Pet: Equatable {
    let name: String
    var content: Everything

    init(name: String, content: Everything) {
      self.name = name
      self.content = content
    }

    static func == (lhs: Pet, rhs: Pet) -> Bool {
      lhs.name == rhs.name && lhs.content == rhs.content
        && (lhs as? Dog)?.tricks == (rhs as? Dog)?.tricks
    }
  }

  final class Dog: Pet { var tricks: [Tone] = [] }

  final class Counter: Equatable {
    var count: Int = 0
    static func == (lhs: Counter, rhs: Counter) -> Bool { lhs.count == rhs.count }
  }

  /// Two paths to one object, and a weak way back.
  final class Family: Equatable {
    var children: [Family] = []
    var favourite: Family?
    weak var parent: Family?

    static func == (lhs: Family, rhs: Family) -> Bool {
      [lhs, rhs].allSatisfy { family in
        family.children.allSatisfy { $0.parent === family }
          && family.favourite === family.children.last
      } && lhs.children == rhs.children
    }
  }

  /// Existentials, compared by their types and descriptions.
  struct Erased: Equatable {
    var shape: any Shape
    var anything: Any
    var outcome: Result<Int, any Error>

    static func == (lhs: Erased, rhs: Erased) -> Bool {
      String(reflecting: lhs) == String(reflecting: rhs)
    }
  }

  enum Trouble: Error {
    case plain
    case coded(Int)
    case caused(by: any Error)
  }

  /// Its mirror hides what a replay needs.
  struct Discreet: Equatable, CustomReflectable {
    var hidden: Int
    var customMirror: Mirror { Mirror(self, children: ["hidden": "***"]) }
  }

  struct Callback: Recordable, Equatable {
    let answer: () -> Int

    var recordedValue: Int { answer() }
    static func rebuilt(from value: Int) -> Callback { Callback { value } }
    static func == (lhs: Callback, rhs: Callback) -> Bool { lhs.answer() == rhs.answer() }
  }

  case bare
  case type(String)
  case blank(Blank)
  case never(Nothing?)
  case numbers(Numbers)
  case labelled(count: Int)
  case pair(Everything, second: Everything)
  case maybe(Int??)
  case packed(Packed<Packed<String>>, Packed<Int8>)
  case list([Everything])
  case slice(ArraySlice<Tone>)
  case tags(Set<String>)
  case names([String: Everything])
  case nested([String: [String: Int]])
  case places([Tone: Int], [Int: Bool], [[Int]: [Int]], [Marked<Blank, String>: Int])
  case texts(Character, Substring, Unicode.Scalar, URL, UUID, Data)
  case times(Date, Duration, DateInterval, TimeZone, Locale)
  case ranges(Range<Int>, ClosedRange<Double>, IndexSet, IndexPath, CGPoint)
  case measured(Measurement<UnitLength>, DateComponents, SIMD2<Float>, AnyHashable)
  case libraries(UniqueList<Int>, KeyedList<String, Row>)
  case pet(Pet)
  case model(Counter)
  case family(Family)
  case erased(Erased)
  case discreet(Discreet)
  case callback(Callback)
}

extension SeededGenerator {
  private mutating func pick<Choice>(_ choices: Choice...) -> Choice {
    choices[Int(next() % UInt64(choices.count))]
  }
  private mutating func small() -> Int { Int(next() % 9) - 2 }
  private mutating func any<Integer: FixedWidthInteger>() -> Integer {
    pick(.min, .max, 0, Integer(truncatingIfNeeded: next()))
  }

  private mutating func text() -> String {
    pick(
      "", "bare", "_0", "$ref", "some", "é\u{301} \"\\\n😀\0", String(repeating: "long ", count: 9),
      "\(next())")
  }

  private mutating func double() -> Double {
    pick(0.1, -.infinity, .leastNonzeroMagnitude, .greatestFiniteMagnitude, Double(next()) / 3e7)
  }

  private mutating func several<Element>(_ make: (inout SeededGenerator) -> Element) -> [Element] {
    (0..<next() % 4).map { _ in make(&self) }
  }

  private mutating func keyed<Key, Value>(_ make: (inout SeededGenerator) -> (Key, Value)) -> [Key:
    Value]
  {
    Dictionary(several(make)) { first, _ in first }
  }

  private mutating func family(depth: Int) -> Everything.Family {
    let family = Everything.Family()
    if depth > 0 { family.children = several { $0.family(depth: depth - 1) } }
    for child in family.children { child.parent = family }
    family.favourite = family.children.last
    return family
  }

  mutating func everything(depth: Int = 3) -> Everything {
    switch next() % (depth > 0 ? 26 : 21) {
    case 0: return .bare
    case 1: return .type(text())
    case 2: return .blank(Everything.Blank())
    case 3: return .never(nil)
    case 4:
      let decimal = Decimal(
        sign: pick(.plus, .minus), exponent: small() * 9, significand: Decimal(next()))
      return .numbers(
        Everything.Numbers(
          a: any(), b: any(), c: any(), d: any(), e: any(), f: Float(double()), g: double(),
          h: decimal,
          i: double(), isOn: pick(true, false)))
    case 5: return .labelled(count: small())
    case 6: return .maybe(pick(nil, .some(nil), small()))
    case 7:
      let inner: Everything.Packed<String> = pick(
        .none, .flag(true), .content(text()), .both(false, text()))
      return .packed(
        pick(.none, .flag(false), .content(inner), .both(true, inner)),
        pick(.none, .both(true, any())))
    case 8: return .slice(several { $0.pick(.low, .high) }[...])
    case 9: return .tags(Set(several { $0.text() }))
    case 10: return .nested(keyed { ($0.text(), $0.keyed { ($0.text(), $0.small()) }) })
    case 11:
      return .places(
        keyed { ($0.pick(.low, .high), $0.small()) }, keyed { ($0.any(), true) },
        keyed { ([$0.small(), 1], [2, $0.small()]) }, keyed { (Marked(rawValue: $0.text()), 1) })
    case 12:
      return .texts(
        pick("a", "👩‍👧", "\r\n"), text().dropFirst(), pick("a", "😀"),
        URL(fileURLWithPath: "/a b/\(next())"),
        ActionContext(now: Date(), seed: next()).uuid(), Data(text().utf8))
    case 13:
      let date = Date(
        timeIntervalSinceReferenceDate: pick(double(), -double(), Double(next() % 999_999_999) / 7))
      return .times(
        pick(date, .distantPast, .distantFuture),
        pick(.nanoseconds(any() as Int64), .seconds(small())),
        DateInterval(start: .distantPast, duration: 0.1), .gmt,
        Locale(identifier: pick("pl_PL", "en")))
    case 14:
      return .ranges(
        -2..<small(), -.infinity...double(), IndexSet(several { $0.small() + 2 }), [1, small()],
        CGPoint(x: double(), y: 2))
    case 15:
      return .measured(
        Measurement(value: double(), unit: .feet), DateComponents(day: small()),
        SIMD2(1, Float(small())),
        pick(AnyHashable(small()), AnyHashable(Everything.Tone.low)))
    case 16:
      let rows = Set(several { $0.small() }).sorted(by: >).map {
        ("\($0)", Everything.Row(id: $0, secret: text()))
      }
      return .libraries(UniqueList(rows.map(\.1.id)), KeyedList(rows))
    case 17:
      let model = Everything.Counter()
      model.count = small()
      return .model(model)
    case 18: return .family(family(depth: 2))
    case 19:
      let error: any Error = pick(
        Everything.Trouble.plain as any Error, Everything.Trouble.coded(small()),
        CancellationError())
      return .erased(
        Everything.Erased(
          shape: pick(
            Circle(radius: double()) as any Shape, Sized<Int8>(size: any()), Arrow.up,
            Arrow.turned(by: small())),
          anything: pick(
            small() as Any, text(), [small()], ["k": [true as Any]], Int?.none as Any,
            Everything.Tone.high, 1..<3),
          outcome: pick(
            .success(small()), .failure(error), .failure(Everything.Trouble.caused(by: error)))))
    case 20:
      let answer = small()
      return pick(
        .discreet(Everything.Discreet(hidden: answer)), .callback(Everything.Callback { answer }))
    case 21: return .pair(everything(depth: depth - 1), second: everything(depth: depth - 1))
    case 22: return .list(several { $0.everything(depth: depth - 1) })
    case 23: return .names(keyed { ($0.text(), $0.everything(depth: depth - 1)) })
    case 24: return .pet(Everything.Pet(name: text(), content: everything(depth: depth - 1)))
    default:
      let dog = Everything.Dog(name: text(), content: everything(depth: depth - 1))
      dog.tricks = several { $0.pick(.low, .high) }
      return .pet(dog)
    }
  }
}

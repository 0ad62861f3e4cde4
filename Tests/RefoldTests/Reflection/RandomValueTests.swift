import Foundation
import RefoldLog
import Testing

/// Compares the differ with a plain `Mirror` walk, on random nested values and edits of them.
struct RandomValueTests {
  struct Row {
    var id: Int
    var flag: Bool
    var content: Content
  }

  final class Cell {
    let content: Content

    init(_ content: Content) {
      self.content = content
    }
  }

  enum Key: Hashable {
    case north, south
    case numbered(Int)
  }

  indirect enum Content {
    case nothing
    case number(Int8)
    case money(Decimal)
    case text(String)
    case maybe(Int??)
    case pair(Content, second: Double)
    case list([Content])
    case rows([Row])
    case names([String: Content])
    case places([Key: Content])
    case tags(Set<Int>)
    case object(Cell)
    case anything(Any)
    case queue(UniqueList<Int>)
    case tabs(KeyedList<Int, Content>)
    case stack(RowsByID<Int, Row>)
    case marked(Marked<Content, Int>)
    case linked(Linked<Content>)
  }

  /// Makes a value from `shape`. Each choice is sometimes taken from `noise` instead, so two values
  /// of one shape are near each other.
  struct Maker {
    var shape: SeededGenerator
    var noise: SeededGenerator
    let rarity: UInt64

    mutating func pick(_ count: Int) -> Int {
      let planned = shape.next()
      return Int((noise.next() % rarity == 0 ? noise.next() : planned) % UInt64(count))
    }

    mutating func several(_ depth: Int) -> [(Int, Content)] {
      var items = (0..<Int(shape.next() % 6)).map { ($0, content(depth - 1)) }
      if noise.next() % rarity == 0 { items.shuffle(using: &noise) }
      if noise.next() % rarity == 0 { items = Array(items.dropFirst()) }
      if noise.next() % rarity == 0 {
        items.insert((Int(noise.next() % 8), .nothing), at: items.count / 2)
      }
      return items
    }

    mutating func distinct(_ depth: Int) -> [(Int, Content)] {
      var seen: Set<Int> = []
      return several(depth).filter { seen.insert($0.0).inserted }
    }

    mutating func content(_ depth: Int) -> Content {
      let outer = SeededGenerator(seed: shape.next())
      defer { shape = outer }
      switch pick(depth > 0 ? 18 : 5) {
      case 0: return .nothing
      case 1: return .number(Int8(pick(3)))
      case 2: return .money([7, 70, 700, Decimal(string: "0.7") ?? 0][pick(4)])
      case 3: return .text(["", "a/b~", String(repeating: "long ", count: 5 + pick(2))][pick(3)])
      case 4: return .maybe([nil, .some(nil), 1, 2][pick(4)])
      case 5: return .pair(content(depth - 1), second: [0.5, .nan][pick(2)])
      case 6: return .list(several(depth).map(\.1))
      case 7: return .rows(several(depth).map { Row(id: $0, flag: $0 % 2 == 0, content: $1) })
      case 8: return .names(Dictionary(several(depth).map { ("k/\($0)", $1) }) { $1 })
      case 9:
        return .places(
          Dictionary(several(depth).map { ($0 < 2 ? [.north, .south][$0] : .numbered($0), $1) }) {
            $1
          })
      case 10: return .tags(Set((0..<6).map { _ in pick(20) }))
      case 11: return .object(Cell(content(depth - 1)))
      case 12: return .queue(UniqueList(distinct(depth).map(\.0)))
      case 13: return .tabs(KeyedList(distinct(depth)))
      case 14:
        return .stack(
          RowsByID(distinct(depth).map { Row(id: $0, flag: true, content: $1) }, id: \.id))
      case 15: return .marked(Marked(rawValue: pick(3)))
      case 16: return .linked(Linked(wrappedValue: content(depth - 1)))
      default: return .anything([pick(2), "1", content(depth - 1)][pick(3)])
      }
    }
  }

  /// The JSON form by the manual's rules, from nothing but `Mirror`.
  private func walk(_ value: Any) -> JSONValue {
    if let linked = value as? Linked<Content> { return walk(linked.wrappedValue) }
    let mirror = Mirror(reflecting: value)
    let children = Array(mirror.children)
    if mirror.displayStyle == .optional {
      guard let wrapped = children.first.map({ walk($0.value) }) else { return .null }
      return wrapped == .null ? .object(["some": wrapped]) : wrapped
    }
    switch value {
    case let text as String: return .string(text)
    case let number as Double where type(of: value) == Double.self:
      return number.isNaN ? .string("nan") : .number("\(number)")
    case is Int, is Int8, is Decimal: return .number("\(value)")
    case let marked as Marked<Content, Int>: return walk(marked.rawValue)
    case let queue as UniqueList<Int>: return .array(queue.map(walk))
    case let tabs as KeyedList<Int, Content>:
      return .array(tabs.map { .array([walk($0), walk($1)]) })
    case let flag as Bool: return .bool(flag)
    case let tags as Set<Int>: return .array(tags.sorted().map(walk))
    case let names as [String: Content] where type(of: value) == [String: Content].self:
      return .object(names.mapValues(walk))
    case let places as [Key: Content]:
      return .array(
        places.sorted { "\($0.key)" < "\($1.key)" }.map { .array([walk($0), walk($1)]) })
    case Content.anything(let content):
      return .object([
        "anything": .object([
          "$type": .string(String(reflecting: type(of: content))), "$value": walk(content),
        ])
      ])
    default:
      if mirror.displayStyle == .collection { return .array(children.map { walk($0.value) }) }
      if mirror.displayStyle == .enum, children.isEmpty { return .string("\(value)") }
      return .object(
        Dictionary(
          uniqueKeysWithValues: children.map {
            (($0.label ?? "").replacing(".", with: "_"), walk($0.value))
          }))
    }
  }

  @Test(arguments: 0..<4 as Range<UInt64>)
  func patchesAreRightAndAgreeWithMirror(batch: UInt64) throws {
    var (sameCount, differentCount) = (0, 0)
    for seed in batch * 150..<(batch + 1) * 150 {
      let values = [seed + 1000, seed + 2000].map { noise in
        var maker = Maker(
          shape: SeededGenerator(seed: seed), noise: SeededGenerator(seed: noise),
          rarity: 6 + 10 * batch)
        return Content.list([maker.content(3), maker.content(3)])
      }
      let old = try Captured(values[0])
      let new = try Captured(values[1], after: old)
      let (oldForm, newForm) = (walk(values[0]), walk(values[1]))
      #expect(try parsed(old.json) == oldForm, "seed \(seed)")
      #expect(try patched(old, toward: new) == newForm, "seed \(seed)")
      #expect((old.patch(to: new) == "[]") == (oldForm == newForm), "seed \(seed)")
      if oldForm == newForm { sameCount += 1 } else { differentCount += 1 }
    }
    #expect(sameCount > 5 && differentCount > 30)
  }
}

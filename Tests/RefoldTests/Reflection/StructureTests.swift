import Foundation
import Observation
import RefoldReflection
import Testing

struct StructureTests {
  class Animal {
    var name: String = "a"
    private var secret: Int = 0
  }

  final class Dog: Animal {
    var tricks: Int = 0
    private var secret: Int = 1
  }

  final class Link {
    var value: Int = 0
    var next: Link?
    weak var parent: Link?
  }

  @Test func classChangedInPlace() throws {
    let dog = Dog()
    #expect(try changes(in: [dog]) { dog.tricks = 1 } == ["[0].tricks: 0 → 1"])
  }

  @Test func inheritedFieldsAndSubclasses() throws {
    let dog = Dog()
    #expect(try changes(in: dog as Animal) { dog.name = "b" } == [#"name: "a" → "b""#])
    #expect(
      try Captured(dog as Animal).json
        == #"{"$type":"RefoldTests.StructureTests.Dog","$value":{"name":"b","secret":0,"tricks":0,"secret_":1}}"#
    )
  }

  @Test func referencesHiddenInEnumsExistentialsAndDictionaries() throws {
    enum Box {
      case empty
      case full(Any)
    }
    let dog = Dog()
    #expect(
      try changes(in: ["k": Box.full([dog])]) { dog.tricks = 2 } == [
        #"["k"].full[0].tricks: 0 → 2"#
      ])
  }

  @Test func casesWithOneDescriptionDiffer() throws {
    enum Mood: CustomStringConvertible {
      case glad, happy
      var description: String { "fine" }
    }
    #expect(try changes(from: Mood.glad, to: .happy) == ["state: .glad → .happy"])
  }

  @Test func aLooseEqualityHidesNothing() throws {
    struct Row: Hashable {
      var id: Int
      var title: String
      static func == (lhs: Row, rhs: Row) -> Bool { lhs.id == rhs.id }
      func hash(into hasher: inout Hasher) { hasher.combine(id) }
    }
    let (old, new) = (Row(id: 1, title: "a"), Row(id: 1, title: "b"))
    #expect(try changes(from: [old], to: [new]) == [#"[0].title: "a" → "b""#])
    #expect(try changes(from: Set([old]), to: Set([new])).count == 2)
    #expect(try changes(from: [old: 1], to: [new: 1]).count == 2)
  }

  @Test func threeObjectCycle() throws {
    let links = [Link(), Link(), Link()]
    for index in 0..<3 { links[index].next = links[(index + 1) % 3] }
    defer { links[2].next = nil }
    #expect(try changes(in: links[0]) { links[2].value = 9 } == ["next.next.value: 0 → 9"])
    #expect(try Captured(links[0]).json.contains(#""next":{"$ref":3}"#))
    #expect(
      try changes(in: links[0]) { links[2].next = links[1] } == [
        "next.next.next: <cycle, 3 up> → <cycle, 2 up>"
      ])
  }

  @Test func weakReferences() throws {
    let (parent, child) = (Link(), Link())
    parent.next = child
    #expect(
      try changes(in: parent) { child.parent = parent } == ["next.parent: nil → <cycle, 2 up>"])
  }

  @Test func veryDeepList() throws {
    final class Node {
      var value: Int = 0
      var next: Node?
    }
    let nodes = (0..<100_000).map { _ in Node() }
    for (node, next) in zip(nodes, nodes.dropFirst()) { node.next = next }
    defer { for node in nodes { node.next = nil } }
    let found = try changes(in: nodes[0]) { nodes[99_999].value = 1 }
    #expect(
      found == [
        "next.next.next.next.next.next … 99988 levels … next.next.next.next.next.value: 0 → 1"
      ])
    #expect(try Captured(nodes[0]).json.utf8.count == 100_000 * 19 + 4)
  }

  @Test func nestedOptionals() throws {
    #expect(try changes(from: Int??.none, to: .some(nil)) == ["state: nil → .some(nil)"])
    #expect(try Captured([nil, .some(nil), 1] as [Int??]).json == #"[null,{"some":null},1]"#)
  }

  @Test func enumPayloadsTuplesAndIndirectCases() throws {
    indirect enum Tree<Leaf> {
      case leaf(Leaf)
      case named(label: String)
      case fork(Tree, right: Tree)
      case none
    }
    #expect(
      try changes(
        from: Tree.fork(.leaf(1), right: .none), to: .fork(.leaf(2), right: .named(label: "x")))
        == [
          "fork.0.leaf: 1 → 2", #"fork.right: .none → .named(label: "x")"#,
        ])
    #expect(try Captured(Tree<Int>.named(label: "x")).json == #"{"named":{"label":"x"}}"#)
  }

  @Test func closuresAreOpaque() throws {
    #expect(try changes(from: Optional({}), to: { print() }).isEmpty)
    #expect(try changes(from: Optional({}), to: nil) == ["state: <opaque> → nil"])
  }

  @available(macOS 14, iOS 17, *)
  @Observable final class Model {
    var count: Int = 0
    @ObservationIgnored lazy var cache: Int = 5
  }

  @available(macOS 14, iOS 17, *)
  @Test func observableAndLazyStorageShowsAsWritten() throws {
    #expect(try Captured(Model()).json == #"{"count":0,"cache":null}"#)
  }

  @Test func customMirrorsAreHonoured() throws {
    struct Masked: CustomReflectable {
      let dog: Dog
      let hidden: Int
      var customMirror: Mirror { Mirror(self, children: ["tricks": dog.tricks]) }
    }
    let dog = Dog()
    #expect(try changes(in: Masked(dog: dog, hidden: 1)) { dog.tricks = 3 } == ["tricks: 0 → 3"])
    #expect(try changes(from: [1, 2, 3][1...], to: [1, 2, 4][1...]) == ["[1]: 3 → 4"])
  }

  @Test func noncopyableFieldsAndActorsAreSafeToRead() throws {
    struct Token: ~Copyable { var number: Int = 1 }
    final class Owner {
      let token: Token = Token()
      var count: Int = 0
    }
    actor Counter { let start: Int = 4 }
    let owner = Owner()
    #expect(try changes(in: owner) { owner.count = 1 } == ["count: 0 → 1"])
    #expect(try Captured(Counter()).json == #"{"start":4}"#)
  }

  @Test func privateTypesHaveNoAddressInTheirNames() throws {
    #expect(try Captured(Hidden() as Any).json == #"{"$type":"RefoldTests.Hidden","$value":{}}"#)
  }
  @Test func anUnownedReferenceIsReadOnlyWhileItsObjectLives() throws {
    class Parent { weak var friend: Link? }
    final class Child: Parent {
      unowned var owner: Link?
      weak var other: Link?
    }
    let (child, link) = (Child(), Link())
    var owner: Link? = Link()
    child.owner = owner
    let found = try changes(in: child) {
      owner = nil
      child.other = link
    }
    #expect(found == ["owner: Link(value: 0) → <deallocated>", "other: nil → Link(value: 0)"])
    withExtendedLifetime(link) {}
  }
}

private struct Hidden {}

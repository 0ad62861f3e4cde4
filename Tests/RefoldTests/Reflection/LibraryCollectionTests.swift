import Foundation
import RefoldReflection
import Testing

struct LibraryCollectionTests {
  struct Person {
    var email: String
    var age: Int = 0
  }

  @Test func aReorderedSetShowsMoves() throws {
    let moves = [
      "[0]: moved from [2]", "[1]: moved past others, which leaves it at the same index",
    ]
    #expect(try changes(from: UniqueList([1, 2, 3]), to: UniqueList([3, 2, 1])) == moves)
    #expect(try changes(to: Playlist(songs: ["a", "b", "c"])) { $0.songs.reverse() } == moves)
  }

  @Test func aReorderedDictionaryShowsMoves() throws {
    let (old, new) = (KeyedList([("x", 1), ("y", 2)]), KeyedList([("y", 3), ("x", 1)]))
    #expect(
      try changes(from: old, to: new) == [#"["y"]: moved from [1] to [0]"#, #"["y"]: 2 → 3"#])
    #expect(try Captured(new).json == #"[["y",3],["x",1]]"#)
    #expect(try Captured(new).text == #"["y": 3, "x": 1]"#)
  }

  @Test func aCollectionInHashOrderStaysUnordered() throws {
    struct Bag: CustomReflectable {
      var members: Set<Int>
      var customMirror: Mirror { Mirror(self, unlabeledChildren: members, displayStyle: .set) }
    }
    #expect(try Captured(Bag(members: Set(1...5))).json == "[1,2,3,4,5]")
  }

  @Test func theyAreReadInPlace() {
    #expect(!Layout.of(UniqueList<Int>.self).mayHoldReference)
    #expect(!Layout.of(KeyedList<String, String>.self).mayHoldReference)
    #expect(!Layout.of(RowsByID<String, Person>.self).mayHoldReference)
    #expect(!Layout.of(ScreenStack<Int>.self).mayHoldReference)
  }

  @Test func rowsAreMatchedByTheirCollectionsKeyPath() throws {
    let old = RowsByID([Person(email: "a"), Person(email: "b")], id: \.email)
    let new = RowsByID([Person(email: "b", age: 1)], id: \.email)
    #expect(
      try changes(from: old, to: new) == [
        #"[0]: removed Person(email: "a", age: 0)"#, "[0].age: 0 → 1",
      ])
  }

  @Test func objectsAreMatchedByComputedIDs() throws {
    final class Guest: Identifiable {
      let name: String
      var id: String { name }

      init(_ name: String) {
        self.name = name
      }
    }
    #expect(
      try changes(from: [Guest("a"), Guest("b")], to: [Guest("b"), Guest("a")]) == [
        "[0]: moved from [1]"
      ])
  }

  @Test func aStackShowsItsScreensAndTheirIDs() throws {
    var stack = ScreenStack<Person>()
    stack.push(Person(email: "a"))
    #expect(try changes(to: stack) { $0[0].age = 1 } == ["[0].age: 0 → 1"])
    #expect(try Captured(stack).json == #"[[1,{"email":"a","age":0}]]"#)
    let again = try changes(to: stack) {
      $0.pop()
      $0.push(Person(email: "a"))
    }
    #expect(again.count == 2)
  }

  @Test func aCollectionWithFieldsOfItsOwnHidesNone() throws {
    struct Pages: RandomAccessCollection {
      var pages: KeyedList<Int, String> = KeyedList([(1, "a")])
      var selection: Int = 0
      var startIndex: Int { 0 }
      var endIndex: Int { pages.values.count }
      subscript(index: Int) -> String { pages.values[index] }
    }
    #expect(try changes(to: Pages()) { $0.selection = 1 } == ["selection: 0 → 1"])
  }

  @Test func runsOfAdditionsAndRemovalsTakeOneLine() throws {
    func list<T>(_ old: T, _ new: T) throws -> String { try Captured(old).list(to: Captured(new)) }
    #expect(
      try list(["a": [0]], ["a": Array(0...6)]) == #"["a"][1...6]: added 6: 1, 2, 3, 4, 5, 6"#
        + "\n")
    #expect(
      try list(Array(0...11), [1, 3, 5, 7, 9, 11]) == "[0, …, 10]: removed 6: 0, 2, 4, 6, 8, 10\n")
    #expect(try list(Set(1...6), []) == "state: removed 6: 1, 2, 3, 4, 5, 6\n")
    #expect(try list([], Array(1...5)).count(where: \.isNewline) == 5)
    #expect(try list([], Array(1...500)).hasSuffix(", …\n"))
  }
}

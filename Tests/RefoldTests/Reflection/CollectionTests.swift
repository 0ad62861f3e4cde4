import RefoldLog
import RefoldReflection
import Testing

struct CollectionTests {
  struct Row {
    var id: Int
    var count: Int = 0
  }

  @Test func oneInsertionIsOneChange() throws {
    #expect(try changes(from: [1, 2, 3], to: [0, 1, 2, 3]) == ["[0]: added 0"])
    #expect(
      try changes(from: [1, 2, 3, 4], to: [0, 1, 2, 4, 5]) == [
        "[2]: removed 3", "[0]: added 0", "[4]: added 5",
      ])
  }

  @Test(arguments: [1, 3, 48, 49, 1000])
  func aDictionaryOfAnySizeIsReadWhole(count: Int) throws {
    let old = Dictionary(
      uniqueKeysWithValues: (0..<count).map { (Int16($0), (name: "row \($0)", isOn: false)) })
    var new = old
    new[0]?.isOn = true
    new[-1] = ("new", false)
    #expect(
      try changes(from: old, to: new) == [
        #"[-1]: added (name: "new", isOn: false)"#, "[0].isOn: false → true",
      ])
    #expect(
      try changes(from: old, to: old.filter { $0.key > 0 }) == [
        #"[0]: removed (name: "row 0", isOn: false)"#
      ])
  }

  @Test func rowsAreMatchedByID() throws {
    let new = [Row(id: 3, count: 1), Row(id: 1), Row(id: 2)]
    #expect(
      try changes(from: [Row(id: 1), Row(id: 2), Row(id: 3)], to: new) == [
        "[0]: moved from [2]", "[0].count: 0 → 1",
      ])
  }

  @Test func aComputedIDCounts() throws {
    struct Item: Identifiable {
      var sku: String
      var id: String { sku }
    }
    #expect(
      try changes(from: [Item(sku: "a")], to: [Item(sku: "b")]) == [
        #"[0]: removed Item(sku: "a")"#, #"[0]: added Item(sku: "b")"#,
      ])
  }

  @Test func repeatedIDsAreNotTrusted() throws {
    let found = try changes(
      from: [Row(id: 1, count: 1), Row(id: 1, count: 2)],
      to: [Row(id: 1, count: 3), Row(id: 1, count: 4)])
    #expect(found == ["[0].count: 1 → 3", "[1].count: 2 → 4"])
  }

  @Test func aChangedKeyWithTheSameValueShows() throws {
    #expect(
      try changes(from: ["a": 1], to: ["b": 1]) == [#"["a"]: removed 1"#, #"["b"]: added 1"#])
    #expect(
      try Captured(["a/~": 1]).patch(to: Captured(["a/~": 2]))
        == #"[{"op":"replace","path":"/a~1~0","old":1,"value":2}]"#)
  }

  @Test func orderNeverDependsOnHashing() throws {
    #expect(try Captured(Set(0..<12)).json == "[0,1,2,3,4,5,6,7,8,9,10,11]")
    #expect(try Captured([true: 1, false: 2]).json == "[[false,2],[true,1]]")
    #expect(
      try changes(
        from: Set(0..<100), to: Set((0..<100).reversed()).union(200..<900).subtracting(200..<900)
      ).isEmpty)
  }

  @Test func keysThatLookAlikeStillGiveARightPatch() throws {
    let (a, b) = (ObjectIdentifier(Int.self), ObjectIdentifier(Bool.self))
    try expectPatchFits(from: [a: 1, b: 2], to: [a: 3, b: 2])
  }

  @Test func largeShufflesGiveARightPatch() throws {
    var random = SeededGenerator(seed: 1)
    let rows = (0..<3000).map { Row(id: $0) }
    try expectPatchFits(from: rows, to: rows.shuffled(using: &random))
    try expectPatchFits(from: Array(0..<3000), to: (0..<3000).shuffled(using: &random))
  }

  private func expectPatchFits<T>(from old: T, to new: T) throws {
    let (before, after) = (try Captured(old), try Captured(new))
    #expect(try patched(before, toward: after) == parsed(after.json))
  }
}

/// The old value's JSON with the patch applied.
func patched(_ old: Captured, toward new: Captured) throws -> JSONValue {
  var document = try parsed(old.json)
  for operation in try parsed(old.patch(to: new)).elements ?? [] {
    if let claimed = operation["old"], let pointer = operation["path"]?.string {
      let found = pointer.split(separator: "/", omittingEmptySubsequences: false).dropFirst()
        .reduce(document) { value, token in
          let key = token.replacing("~1", with: "/").replacing("~0", with: "~")
          return value.elements.flatMap { $0.dropFirst(Int(key) ?? 0).first } ?? value[String(key)]
            ?? .null
        }
      #expect(found == claimed)
    }
    let fits = document.apply(operation)
    #expect(fits)
  }
  return document
}

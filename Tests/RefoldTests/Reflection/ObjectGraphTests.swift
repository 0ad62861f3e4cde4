import Testing

struct ObjectGraphTests {
  final class Tag {
    var items: [Item] = []
  }

  final class Item: Hashable {
    let number: Int
    var isDone: Bool = false
    var tags: [Tag] = []

    init(_ number: Int) {
      self.number = number
    }

    static func == (lhs: Item, rhs: Item) -> Bool { lhs === rhs }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
  }

  final class Board {
    var items: [Item] = (0..<3).map(Item.init)
    var visible: [Item] = []
    var marked: Set<Item> = []
    var selected: Item?
  }

  @Test func oneToggleAmongSharedTagsIsOneChange() throws {
    let (items, tags) = ((0..<30).map(Item.init), (0..<5).map { _ in Tag() })
    defer { for tag in tags { tag.items = [] } }
    for item in items {
      item.tags = [tags[item.number % 5], tags[(item.number + 1) % 5]]
      for tag in item.tags { tag.items.append(item) }
    }
    #expect(try changes(in: items) { items[7].isDone = true } == ["[7].isDone: false → true"])
  }

  @Test func anObjectIsWrittenOnceAtItsShortestPath() throws {
    let board = Board()
    board.items.removeLast(2)
    board.selected = board.items[0]
    #expect(
      try Captured(board).json
        == #"{"items":[{"$ref":"selected"}],"visible":[],"marked":[],"selected":{"number":0,"isDone":false,"tags":[]}}"#
    )
  }

  @Test func aReferenceThatIsOnlyRenamedIsNoChange() throws {
    let board = Board()
    board.visible = board.items
    board.marked = Set(board.items)
    let found = try changes(in: board) { board.items.insert(Item(9), at: 0) }
    #expect(found == ["items[0]: added Item(number: 9, isDone: false, tags: [])"])
  }

  @Test func aChangeIsNotLostWhenItsObjectIsShownElsewhere() throws {
    let board = Board()
    let found = try changes(in: board) {
      board.selected = board.items[1]
      board.items[1].isDone = true
    }
    #expect(
      found == [
        "selected: nil → Item(number: 1, isDone: true, tags: [])", "items[1].isDone: false → true",
      ])
  }

  @Test func aReferenceWithTheSameNameMayBeToAnotherObject() throws {
    let board = Board()
    board.visible = [board.items[0]]
    let found = try changes(in: board) {
      board.items.removeFirst()
      board.visible = [board.items[0]]
    }
    #expect(found.contains("visible[0].number: 0 → 1"))
  }

  @Test func aChangeOfSharingAloneIsShown() throws {
    let board = Board()
    board.visible = [board.items[0]]
    #expect(try changes(in: board) { board.visible = [Item(0)] }.count == 1)
  }

  @Test func hashOrderDoesNotDecideWhereAnObjectIsWritten() throws {
    let forms = try (0..<10).map { _ in
      let (items, tag) = ((0..<8).map(Item.init), Tag())
      for item in items { item.tags = [tag] }
      return try Captured((Set(items), Dictionary(uniqueKeysWithValues: zip(0..., items)))).json
    }
    #expect(Set(forms).count == 1)
  }
}

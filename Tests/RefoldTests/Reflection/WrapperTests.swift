import Foundation
import Observation
import Testing

struct WrapperTests {
  enum Tab { case home, search }
  struct Sheet { var title: String = "Edit" }

  @propertyWrapper
  struct Trimmed {
    private var text: String

    init(wrappedValue: String) {
      text = wrappedValue
    }

    var wrappedValue: String {
      get { text }
      set { text = newValue.trimmingCharacters(in: .whitespaces) }
    }
  }

  @propertyWrapper
  struct Tracked<Value> {
    var wrappedValue: Value { didSet { editCount += 1 } }
    var editCount: Int = 0
  }

  struct Screen {
    @Linked var count: Int = 0
    @Linked var tab: Tab = .home
    @Linked var sheet: Sheet? = nil
    @Trimmed var name: String = "a"
    @Tracked var note: String = ""
    var user: Marked<Screen, Int> = Marked(rawValue: 1)
  }

  @Test func wrappersReadAsTheirValues() throws {
    #expect(
      try Captured(Screen()).json
        == #"{"count":0,"tab":"home","sheet":null,"name":"a","note":"","$note":{"editCount":0},"user":1}"#
    )
    let found = try changes(to: Screen()) {
      $0.count = 9
      $0.tab = .search
      $0.sheet = Sheet()
      $0.name = " b "
      $0.note = ""
      $0.user.rawValue = 2
    }
    #expect(
      found == [
        "count: 0 → 9", "tab: .home → .search", #"sheet: nil → Sheet(title: "Edit")"#,
        #"name: "a" → "b""#, "$note.editCount: 0 → 1", "user: 1 → 2",
      ])
  }

  @Test func aDerivedWrapperShowsItsOwnPart() throws {
    let whole = Linked(wrappedValue: (first: 1, second: 2))
    let part = Linked(whole, \.second)
    #expect(try changes(in: part) { whole.wrappedValue = (5, 6) } == ["state: 2 → 6"])
  }

  @Test func aWrapperWhoseValueCannotBeHadShowsAllThatItStores() throws {
    struct Fallback: CustomReflectable {
      var chosen: Int?
      var standard: Int = 3
      var customMirror: Mirror { Mirror(reflecting: chosen ?? standard) }
    }
    #expect(try changes(to: Fallback()) { $0.chosen = 4 } == ["chosen: nil → 4"])
  }

  @Test func rawValuesAreKeysAndElementsToo() throws {
    let id = Marked<Screen, String>(rawValue: "a")
    #expect(try Captured([id: [id]]).json == #"{"a":["a"]}"#)
  }

  @available(macOS 14, iOS 17, *)
  @Observable final class Model {
    var sheet: Sheet = Sheet()
  }

  @available(macOS 14, iOS 17, *)
  @Test func anObservedStructIsNoWrapper() throws {
    #expect(try Captured(Model()).json == #"{"sheet":{"title":"Edit"}}"#)
  }
}

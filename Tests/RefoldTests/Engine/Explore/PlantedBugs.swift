import Foundation
import RefoldEngine

/// Five small apps. Each has one bug of its own kind, unless it is made with that bug fixed.
@MainActor
enum PlantedBugs {
  struct Search {
    enum Action {
      case typed(String)
      case found(String, [String])
    }

    var query: String = ""
    var results: [String] = []
  }

  /// An answer to an old query overwrites a newer one's.
  static func staleAnswer(isFixed: Bool) -> Feature<Search, Search.Action> {
    Feature("search", initial: Search()) { (state: inout Search, action: Search.Action) in
      switch action {
      case .typed(let query): state = Search(query: query)
      case .found(let query, let results):
        if !isFixed || query == state.query { state.results = results }
      }
    }
    .invariant("resultsMatchQuery") { state in
      state.results.allSatisfy { $0.hasPrefix(state.query) }
    }
    .answering { action, _ in
      if case .typed(let query) = action { [.found(query, [query + "!"])] } else { [] }
    }
  }

  struct Notes {
    struct Note { var id: UUID, isSynced: Bool = false }
    enum Action {
      case add
      case delete(UUID)
      case sync(UUID)
      case synced(UUID)
    }

    var notes: [Note] = []
    var lastSynced: UUID?
  }

  /// A sync ends after its note has been deleted.
  static func idAfterDelete(isFixed: Bool) -> Feature<Notes, Notes.Action> {
    Feature("notes", initial: Notes()) {
      (state: inout Notes, action: Notes.Action, context: ActionContext) in
      switch action {
      case .add: state.notes.append(Notes.Note(id: context.uuid()))
      case .sync: break
      case .delete(let id):
        state.notes.removeAll { $0.id == id }
        if state.lastSynced == id { state.lastSynced = nil }
      case .synced(let id):
        if !isFixed || state.notes.contains(where: { $0.id == id }) { state.lastSynced = id }
      }
    }
    .invariant("lastSyncedExists") { state in
      state.lastSynced.map { id in state.notes.contains { $0.id == id } } ?? true
    }
    .allowing { state, action in
      guard case .sync(let id) = action else { return true }
      return state.notes.contains { $0.id == id }
    }
    .answering { action, _ in
      if case .sync(let id) = action { [.synced(id)] } else { [] }
    }
  }

  /// A class, so that no state can be copied.
  final class Editor {
    enum Action {
      case type(String)
      case undo
      case clear
      case setBold(Bool)
      case select(Int)
    }

    var history: [String] = []
    var isBold: Bool = false
    var selection: Int = 0
  }

  /// The history is trimmed one step too late.
  static func distantLimit(isFixed: Bool) -> Feature<Editor, Editor.Action> {
    Feature("editor", initial: Editor()) { (editor: inout Editor, action: Editor.Action) in
      switch action {
      case .type(let text):
        if editor.history.count >= (isFixed ? 50 : 51) { editor.history.removeFirst() }
        editor.history.append(text)
      case .undo: _ = editor.history.popLast()
      case .clear: editor.history = []
      case .setBold(let isBold): editor.isBold = isBold
      case .select(let place): editor.selection = place
      }
    }
    .invariant("historyIsBounded") { $0.history.count <= 50 }
  }

  struct Bill {
    enum Action {
      case setTotal(Double)
      case setPeople(Int)
    }

    var total: Double = 0
    var people: Int = 1
  }

  /// A bill can be split among nobody.
  static func edgeValue(isFixed: Bool) -> Feature<Bill, Bill.Action> {
    Feature("bill", initial: Bill()) { (bill: inout Bill, action: Bill.Action) in
      switch action {
      case .setTotal(let total): bill.total = max(0, total)
      case .setPeople(let count): bill.people = max(isFixed ? 1 : 0, count)
      }
    }
    .invariant("shareIsANumber") { ($0.total / Double($0.people)).isFinite }
  }

  struct Shop {
    enum Screen { case cart, checkout, profile }
    enum CartAction { case add, empty }
    enum ProfileAction { case signIn, signOut }
    enum Action {
      case cart(CartAction)
      case profile(ProfileAction)
      case open(Screen)
      case back
    }

    var screens: [Screen] = [.cart]
    var hasItems: Bool = false
    var isSignedIn: Bool = false
  }

  /// Signing out on one screen leaves another open beneath it.
  static func twoScreens(isFixed: Bool) -> Feature<Shop, Shop.Action> {
    Feature("shop", initial: Shop()) { (shop: inout Shop, action: Shop.Action) in
      switch action {
      case .cart(let change): shop.hasItems = change == .add
      case .open(let screen): shop.screens.append(screen)
      case .back: shop.screens.removeLast()
      case .profile(let change):
        shop.isSignedIn = change == .signIn
        if isFixed, change == .signOut { shop.screens.removeAll { $0 == .checkout } }
      }
    }
    .invariant("checkoutNeedsAccount") { $0.isSignedIn || !$0.screens.contains(.checkout) }
    .sending { shop in
      let onScreen: [Shop.Action] =
        switch shop.screens.last {
        case .profile: [.profile(.signIn), .profile(.signOut), .back]
        case .checkout: [.open(.profile), .back]
        default: [.cart(.add), .cart(.empty), .open(.profile)]
        }
      return onScreen
        + (shop.screens == [.cart] && shop.hasItems && shop.isSignedIn ? [.open(.checkout)] : [])
    }
  }
}

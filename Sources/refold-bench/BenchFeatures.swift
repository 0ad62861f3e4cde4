import RefoldEngine

struct Row {
  var id: Int
  var title: String
  var count: Int = 0
  var isDone: Bool = false

  static func first(_ count: Int) -> [Row] {
    (0..<count).map { Row(id: $0, title: "The title of row number \($0)") }
  }
}

struct Rows {
  var rows: [Row] = Row.first(10_000)
  var isEditing: Bool = false
}

struct Table {
  var rows: [Int: Row]
  var isEditing: Bool = false

  init(count: Int = 10_000) {
    rows = Dictionary(uniqueKeysWithValues: Row.first(count).map { ($0.id, $0) })
  }
}

enum RowAction: Decodable {
  case toggle
  case increment(Int)
}

let rowsFeature: Feature<Rows, RowAction> = Feature("rows", initial: Rows()) { state, action in
  if case .increment(let index) = action {
    state.rows[index].count += 1
  } else {
    state.isEditing.toggle()
  }
}

let tableFeature: Feature<Table, RowAction> = Feature("table", initial: Table()) { state, action in
  if case .increment(let id) = action {
    state.rows[id]?.count += 1
  } else {
    state.isEditing.toggle()
  }
}

/// UUIDs, dates, doubles, a set and an undo stack.
struct Editor {
  struct Point: Decodable {
    var id: UUID
    var x: Double
    var y: Double
    var at: Date
  }

  enum Action: Decodable {
    case select(UUID)
    case deselect
    case place(Point)
    case tag(String)
    case undo
  }

  var points: [Point] = []
  var selection: UUID?
  var tags: Set<String> = []
  var history: [[Point]] = []
}

let editorFeature: Feature<Editor, Editor.Action> = Feature("editor", initial: Editor()) {
  state, action in
  switch action {
  case .select(let id): state.selection = id
  case .deselect: state.selection = nil
  case .tag(let tag): state.tags.formSymmetricDifference([tag])
  case .undo: state.points = state.history.popLast() ?? []
  case .place(let point):
    state.history = state.history.suffix(4) + [state.points]
    state.points = state.points.filter { $0.id != point.id } + [point]
  }
}

/// The workload that is kept aside from tuning: long text, nested dictionaries,
/// enum keys and an existential.
struct Chat {
  enum Reaction: String, Decodable {
    case like, laugh
  }

  struct Message {
    var text: String
    var reactions: [Reaction: Int] = [:]
  }

  struct Offline: Error {
    var attempts: Int
  }

  struct Post: Decodable {
    var room: String
    var text: String
  }

  enum Action: Decodable {
    case type(String)
    case post(Post)
    case react(Reaction)
    case fail(Int)
  }

  var rooms: [String: [Message]] = [:]
  var room: String = ""
  var draft: String = ""
  var error: (any Error)?
}

let chatFeature: Feature<Chat, Chat.Action> = Feature("chat", initial: Chat()) { state, action in
  switch action {
  case .type(let word): state.draft += word
  case .fail(let attempts): state.error = Chat.Offline(attempts: attempts)
  case .react(let reaction): state.rooms[state.room]?[0].reactions[reaction, default: 0] += 1
  case .post(let post):
    state.rooms[post.room] =
      [Chat.Message(text: post.text)] + state.rooms[post.room, default: []].prefix(49)
    state.room = post.room
    state.draft = ""
    state.error = nil
  }
}

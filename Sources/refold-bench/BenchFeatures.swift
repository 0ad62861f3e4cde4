import RefoldEngine

struct Row {
  var id: Int
  var title: String
  var count: Int = 0
  var isDone: Bool = false

  static var many: [Row] {
    (0..<10_000).map { Row(id: $0, title: "The title of row number \($0)") }
  }
}

struct Rows {
  var rows: [Row] = Row.many
  var isEditing: Bool = false
}

struct Table {
  var rows: [Int: Row] = Dictionary(uniqueKeysWithValues: Row.many.map { ($0.id, $0) })
  var isEditing: Bool = false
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

/// The workload that is kept aside from tuning: UUIDs, dates, doubles, a set and an undo stack.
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

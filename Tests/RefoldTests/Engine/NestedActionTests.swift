import RefoldCLI
import Testing

@MainActor
struct NestedActionTests {
  enum Todo: Decodable {
    case toggled
    case renamed(String)
  }

  enum RowAction<ID: Decodable, Inner: Decodable>: Decodable {
    case element(id: ID, action: Inner)
  }

  enum Filter: Decodable { case all }

  struct Binding: Decodable {
    let keyPath: AnyKeyPath = \Form.title
    let set: () -> Void = {}
    let value: String

    init(from decoder: any Decoder) throws {
      value = try String(from: decoder)
    }
  }

  struct Form { var title: String = "" }

  enum Action: Decodable {
    enum Delegate: Decodable { case saved }
    case todos(RowAction<Int, Todo>)
    case delegate(Delegate)
    case filter(Filter)
    case binding(Binding)
  }

  private let feature: Feature<Int, Action> = Feature("f", initial: 0) {
    (_: inout Int, _: Action) in
  }

  @Test(arguments: [
    (#"{"todos":{"element":{"id":3,"action":"toggled"}}}"#, "todos.element.toggled(id: 3)"),
    (
      #"{"todos":{"element":{"id":3,"action":{"renamed":"a"}}}}"#,
      #"todos.element.renamed(id: 3, "a")"#
    ),
    (#"{"delegate":"saved"}"#, "delegate.saved"), (#"{"filter":"all"}"#, "filter(.all)"),
    (#"{"binding":"a"}"#, #"binding(keyPath: \Form.title, value: "a")"#),
  ])
  func headline(record: String, expected: String) throws {
    #expect(
      try refold("replay", "-", "--no-timings", input: record, features: [feature]).lines.first
        == "#1 " + expected)
  }

  @Test func theJSONKeepsTheIDBesideTheAction() throws {
    let record = #"{"todos":{"element":{"id":3,"action":"toggled"}}}"#
    let outcome = try refold("replay", "-", "--format", "json", input: record, features: [feature])
    #expect(
      outcome.lines[1].contains(
        #""action":"todos.element.toggled","payload":{"id":3,"action":"toggled"}"#))
  }

  @Test func everyLeafIsListedWithARecordThatDecodes() throws {
    let listing = try refold("features", features: [feature]).output
    #expect(listing.contains(#"{"todos":{"element":{"id":1,"action":{"toggled":{}}}}}"#))
  }
}

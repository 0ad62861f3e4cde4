import RefoldEngine
import Testing

@MainActor
struct PayloadExpressionTests {
  struct Person: Codable { var name: String, tags: [String] }

  enum RowAction: Codable {
    case rename(to: String)
    case pick(person: Person)
  }

  enum Action: Codable {
    case add(Person)
    case row(id: Int, action: RowAction)
    case move(from: Int, to: Int)
    case count(Int)
    case clear
  }

  struct Book {
    var names: [String] = []
    var ages: [String: Int] = [:]
    var title: String?
  }

  private let feature: Feature<Book, Action> = Feature("f", initial: Book()) { book, action in
    if case .add(let person) = action {
      (book.names, book.ages, book.title) = (
        book.names + [person.name], [person.name: 1], person.name
      )
    }
    if case .clear = action { book = Book() }
  }

  private let log: String = """
    {"count":{"_0":7}}
    {"add":{"_0":{"name":"Ann","tags":["new"]}}}
    {"row":{"id":1,"action":{"rename":{"to":"Bo"}}}}
    {"row":{"id":1,"action":{"pick":{"person":{"name":"Cy","tags":[]}}}}}
    {"move":{"from":1,"to":2}}
    {"clear":{}}
    """

  @Test(
    arguments: [
      ("action.name == 'Ann'", [2]), ("action.name != nil", [2, 4]),
      ("action.person.name == 'Cy'", [4]),
      ("action.to == 'Bo'", [3]), ("action.to > 1", [5]), ("action.to != 2", [1, 2, 3, 4, 6]),
      ("action.0 == 7", [1]),
      ("action.to - action.from == 1", [5]), ("action.tags.contains('new')", [2]),
      ("action.name contains 'y'", [4]),
      ("names.contains(action.name)", [2]), ("!ages.contains('Ann')", [1, 6]),
      ("title?.contains('nn') && action == 'move'", [5]),
    ] as [(String, [Int])])
  func whereKeepsTheStepsAndBisectFindsTheFirst(source: String, steps: [Int]) throws {
    let shown = try refold("replay", "-", "--where", source, input: log, features: [feature]).lines
    #expect(shown.compactMap { $0.prefixMatch(of: /#(\d)/).flatMap { Int($0.1) } } == steps)
    let found = try refold(
      "bisect", "-", "--where", "action != nil && (\(source))", input: log, features: [feature])
    #expect(found.lines.first?.contains("at step \(steps[0]) ") == true)
  }

  @Test(arguments: [
    ("action.nme == 1", "no action has 'nme'; did you mean 'name'?"),
    ("action.person.nme == 1", "Person has no 'nme'"),
    ("action.name == 1", "cannot compare a string with a number"),
    ("names.contains(1)", "cannot compare a string with a number"),
    ("action.from.contains(1)", "contains needs a text or a collection"),
    ("names.contians('a')", "the only function is contains"),
  ])
  func aSlipIsAnError(source: String, message: String) throws {
    for command in [["replay"], ["bisect"], ["shrink", "-o", "-"]] {
      let outcome = try refold(
        arguments: command + ["-", "--where", source], input: log, features: [feature])
      #expect(outcome.status == 2)
      #expect(outcome.errors.contains(message))
    }
  }

  @Test func theDebuggerBreaksOnAPayloadAndPrintsIt() throws {
    let commands = "break action.name contains 'Sav'\ncontinue\nprint action.balance + 1\n"
    let outcome = try refold("debug", fixture("transfer/same-account.ndjson"), input: commands)
    #expect(outcome.lines.last?.hasSuffix("8001") == true)
  }
}

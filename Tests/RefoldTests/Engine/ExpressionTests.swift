import Examples
import Foundation
import RefoldEngine
import Testing

@MainActor
struct ExpressionTests {
  struct Row: Codable {
    var id: String
    var price: Decimal
  }

  enum Phase: Codable {
    case idle
    case failed(code: Int)
  }

  struct State {
    var count: Int = 0
    var ratio: Double = 0.1
    var rows: [Row] = [Row(id: "a", price: Decimal(1) / 10), Row(id: "b", price: Decimal(2) / 10)]
    var byName: [String: Int] = ["Ann \"A\"": 1]
    var chosen: Row?
    var phase: Phase = .failed(code: 7)
    var since: Date = Date(timeIntervalSinceReferenceDate: 0)
    var error: Any = Phase.idle
    var anything: Any = Row(id: "c", price: 1)
  }

  enum Action: Codable { case increment, reset }

  private func evaluate(_ source: String) throws -> Bool {
    let feature = Feature("test", initial: State()) { (state: inout State, _: Action) in
      state.count += 1
    }
    .property("isOdd") { $0.count % 2 == 1 }
    let log = try openLog(#""increment""#, of: feature)
    let expression = try RefoldEngine.Expression(condition: source, in: log)
    let pass = try log.pass(Pass.Options(.states))
    var isTrue = false
    try pass.forEachStep { if $0.kind == .action { isTrue = try expression.isTrue(at: $0) } }
    return isTrue
  }

  @Test(arguments: [
    "count == 1", "isOdd", "!before.isOdd", "count - before.count == 1", "-count < 0",
    "self.count >= 1_0 - 9",
    "rows[0].price + rows[1].price == 0.3", "ratio == 0.1",
    "rows.count == 2 && rows[0].id.count == 1",
    #"rows[id: "b"].price > 0.15"#, #"byName["Ann \"A\""] == 1"#, "byName['nobody'] == nil",
    "rows[9] == nil",
    "chosen.price == nil", "chosen?.id != 'a'", "!(chosen.price >= 0)", "chosen.price + 1 == nil",
    "phase == .failed", "phase != .idle", "phase.failed.code == 7", "phase.idle == nil",
    #"action == "increment""#, "action != .reset", "since < '2001-01-01T00:00:01Z'",
    "rows[0] != rows[1]",
    "anything.id == 'c'", "false || true && !false", "(true || false) && 1 - 2 - 3 == -4",
    "'a' < 'b'",
  ])
  func holds(source: String) throws {
    #expect(try evaluate(source))
    #expect(try !evaluate("!(\(source))"))
  }

  @Test(arguments: [
    ("cuont == 1", "State has no 'cuont'; did you mean 'count'?"),
    ("chosen.prize > 0", "Row has no 'prize'; did you mean 'price'?"),
    ("chosen.id == 5", "cannot compare a string with a number"),
    ("count", "expected a Bool, not a number"),
    ("phase == .idel", "Phase has no case 'idel'; did you mean 'idle'?"),
    ("action == 'rest'", "no action named 'rest'; did you mean 'reset'?"),
    ("error != .idel", "at step 1, Phase has no case 'idel'; did you mean 'idle'?"),
    ("rows < rows", "Array<Row> has no order"),
    ("count = 1", "unexpected '='; to compare, write =="),
    ("count == 1,5", "unexpected ','; write decimals with a point"),
    ("(count == 1", "expected ')'"), ("count ==", "it ends too soon"),
    (
      "anything.nope == 1",
      "Row has no 'nope'; there are id, price (a computed one needs .property)"
    ),
    ("anything.id > 1", "at step 1, cannot compare a number with a string"),
    ("rows['a'] == nil", "an index is a whole number; for an id, write [id: …]"),
    ("rows[*].price > 0", "[*] cannot be used in an expression"),
    ("rows[id: 5] == nil", "cannot compare a string with a number"),
    (String(repeating: "(", count: 500), "more than the limit of 100 operators and parentheses"),
  ])
  func mistakesAreErrorsNeverFalse(source: String, cause: String) {
    #expect(thrown(ExpressionError.self) { try evaluate(source) }?.cause == cause)
  }
}

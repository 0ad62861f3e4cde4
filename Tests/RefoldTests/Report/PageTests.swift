import Foundation
import RefoldCLI
import Testing

/// Drives the page's script in a browser.
@MainActor
@Suite(.enabled(if: Browser.installed != nil, "REFOLD_BROWSER names no browser"), .serialized)
struct PageTests {
  enum Tab: Hashable, CaseIterable { case home, search, profile }

  enum Sheet {
    case rename(id: Int, draft: String)
    case confirm(Row)
  }

  struct Row {
    var id: Int
    var title: String
    var note: String?
    var tags: Set<String> = []
  }

  struct State {
    var rows: [Row] = []
    var badges: [Tab: [Int]] = [:]
    var scores: [Int: Decimal] = [:]
    var names: [String: (first: Bool, Date)] = [:]
    var sheet: Sheet?
    var doubly: Int??
    var large: UInt64 = .max
    var essay: String = String(repeating: "é😀\n", count: 60)
  }

  /// Makes one edit, of the kind that its number picks.
  private static func edit(_ state: inout State, _ number: Int) {
    let (tab, place) = (Tab.allCases[number % 3], number % max(1, state.rows.count))
    let row = Row(id: number, title: "“row” \(number) <b>\n")
    switch number % 11 {
    case 0, 1: state.rows.insert(row, at: min(place, state.rows.count))
    case 2 where state.rows.count > 6: state.rows.remove(at: place)
    case 3: state.rows = Array(state.rows.dropFirst(2) + state.rows.prefix(2))
    case 4 where !state.rows.isEmpty:
      state.rows[place].tags.formSymmetricDifference(["t\(number % 4)"])
    case 5: state.badges[tab] = number % 4 == 0 ? nil : state.badges[tab, default: []] + [number]
    case 6: state.scores[number % 13 - 3] = number % 5 == 0 ? nil : Decimal(number) / 8
    case 7:
      state.names["n/\(number % 7)"] = (true, Date(timeIntervalSinceReferenceDate: Double(number)))
    case 8: state.sheet = [nil, .confirm(row), .rename(id: 1, draft: "\(number)")][number % 3]
    case 9: state.doubly = [nil, .some(nil), number][number % 3]
    default:
      state.large -= 1
      state.essay = state.essay.prefix(number % 90) + "😁" + state.essay.dropFirst(number % 90 + 1)
    }
  }

  private func run(
    _ script: String, onPageOf arguments: String..., features: [any Replayable]? = nil
  )
    throws -> [String]
  {
    let page = try refold(arguments: ["report"] + arguments + ["-o", "-"], features: features)
    return try #require(Browser.installed).run(script, in: page.output)
  }

  @Test func theStateIsWhatTheStateCommandPrints() throws {
    let feature = Feature("f", initial: State(), reduce: Self.edit).property(
      "rowCount", \.rows.count)
    var random = SeededGenerator(seed: 17)
    let scratch = try Scratch()
    let records = (1...600).map { _ in #"{"action":\#(Int.random(in: 0..<9999, using: &random))}"# }
    let log = try scratch.write(records.joined(separator: "\n"), to: "log.ndjson")
    // Out of order, and on both sides of the states that the page keeps.
    let outlines = try [600, 0, 7, 256, 255, 40, 513].map { step in
      (step, try refold("state", "\(log)@\(step)", "--full", features: [feature]).lines)
    }
    let visits = outlines.map { step, lines in
      "await goTo(\(step)); lines.push(...stateLines(\(JSONValue.array(lines.map(JSONValue.string)).description)));"
    }
    let shown = try run(
      "const lines = []; \(visits.joined()) return lines;", onPageOf: log, features: [feature])
    let printed = outlines.flatMap(\.1)
    for (onPage, inText) in zip(shown, printed) { try #require(onPage == inText) }
    #expect(shown.count == printed.count)
    #expect(shown.contains { $0.hasPrefix("badges: [.home: [") })
  }

  @Test func aViolationLinksToItsCause() throws {
    let shown = try run(
      """
      const notice = [...text("#step h2"), ...text(".cause a")];
      await afterNavigation(() => document.querySelector(".cause a").click());
      return [...notice, ...text("#step h2")];
      """, onPageOf: fixture("transfer/same-account.ndjson"))
    let cause = #"#6 selectToAccount(Account(id: "1", name: "Main", balance: 1200.5))"#
    #expect(shown == ["#8 submitTransfer", cause, cause])
  }

  @Test func aRuleThatStaysFalseLinksToWhereItBroke() throws {
    let feature = Feature("f", initial: 0) { (sum: inout Int, add: Int) in sum += add }
      .invariant("small") { $0 < 5 }
    let scratch = try Scratch()
    let log = try scratch.write(
      #"{"action":1} {"action":9} {"action":1} {"action":1}"#, to: "l.ndjson")
    let shown = try run(
      #"press("End"); return text(".cause a");"#, onPageOf: log, features: [feature])
    #expect(shown == ["#2 Int(9)"])
  }

  @Test(arguments: [
    ("app/crash.ndjson", ["crash, exit or hang at step 6", "#6 confirmTransfer"]),
    ("app/back-swipe.ndjson", ["divergence at step 2", #"#2 push(.account(id: "1"))"#]),
  ])
  func theTimelineMarksCrashesAndDivergences(log: String, expected: [String]) throws {
    let shown = try run(
      """
      const mark = document.querySelector(".mark:not(.violation)");
      press("Home");
      mark.click();
      return [mark.title, ...text("#step h2")];
      """, onPageOf: fixture(log))
    #expect(shown == expected)
  }

  @Test func aClickOnAFieldListsTheActionsThatChangedIt() throws {
    let shown = try run(
      """
      stateRows().map((row) => row.querySelector(".key")).find((key) => key.textContent === "selectedTo").click();
      return [...text("#blame"), ...text(".row .faint:first-child")];
      """, onPageOf: fixture("transfer/same-account.ndjson"))
    #expect(shown == ["changed selectedTo ✕", "#4", "#6"])
  }
}

import Foundation
import RefoldCLI
import Testing

@Suite(.startsPrograms)
@MainActor
struct ExpectationFormatTests {
  struct Account {
    var user: Marked<Account, Int>?
    var visits: Int = 0
  }

  enum Action: Decodable { case visit, logIn }

  indirect enum Chain {
    case end
    case link(Chain)
  }

  private let scratch: Scratch
  private let account: Feature<Account, Action> = Feature("f", initial: Account()) {
    (account: inout Account, action: Action) in
    if action == .visit { account.visits += 1 } else { account.user = Marked(rawValue: 7) }
  }

  init() throws {
    scratch = try Scratch()
  }

  private func writeFormat1(of action: String, change: String) throws {
    try scratch.write("\"\(action)\"", to: "a.ndjson")
    let expectation = """
      {"refold-expected":1,"feature":"f"}
      {"step":0,"state":{"user":null,"visits":0}}
      {"step":1,"action":"\(action)","changes":[{"op":"replace",\(change)}]}

      """
    try scratch.write(expectation, to: "a.expected")
  }

  @Test func format1PassesWhereNoFormHasChanged() throws {
    try writeFormat1(of: "visit", change: #""path":"/visits","old":0,"value":1"#)
    #expect(try refold("check", scratch.path, features: [account]).status == 0)
  }

  @Test func aChangedFormIsNamedAndMigrated() throws {
    try writeFormat1(of: "logIn", change: #""path":"/user","old":null,"value":{"rawValue":7}"#)
    let outcome = try refold("check", scratch.path, features: [account])
    #expect(outcome.status == 1)
    #expect(outcome.output.contains("an older version recorded its expectation"))
    #expect(try refold("check", scratch.path, "--update", features: [account]).status == 0)
    #expect(try contents(of: scratch["a.expected"]).hasPrefix(#"{"refold-expected":2,"#))
    #expect(try refold("check", scratch.path, features: [account]).status == 0)
  }

  @Test func aChangedValueIsNotLaidToTheVersion() throws {
    try writeFormat1(of: "visit", change: #""path":"/visits","old":0,"value":2"#)
    #expect(
      try refold("check", scratch.path, features: [account]).output.contains(
        "differs from its expectation at step 1"))
  }

  @Test func aStateOfAnyDepthCanBeChecked() throws {
    func feature(length: Int) -> Feature<Chain, Action> {
      Feature("f", initial: Chain.end) { (chain: inout Chain, _: Action) in
        for _ in 0..<length { chain = .link(chain) }
      }
    }
    try scratch.write(#""visit""#, to: "a.ndjson")
    #expect(
      try refold("check", scratch.path, "--update", features: [feature(length: 2000)]).status == 0)
    let outcome = try refold("check", scratch.path, features: [feature(length: 2001)])
    #expect(outcome.status == 1)
    #expect(outcome.output.utf8.count < 2000)
  }

  @Test(arguments: [(1, 0), (2, 1)])
  func aCheckpointIsComparedOnTheFieldsThatItsElementsHave(id: Int, status: Int32) throws {
    struct Item: Codable {
      var id: Int
      var quantity: Int = 5
    }
    struct Basket: Codable {
      var items: [Item] = [Item(id: 0), Item(id: 1)]
      var saved: [String: Item] = ["a": Item(id: 3)]
    }
    let feature = Feature("f", initial: Basket()) { (_: inout Basket, _: Action) in }
    let log =
      #""visit" {"seq":1,"state":{"items":[{"id":0},{"id":\#(id)}],"saved":{"a":{"id":3}}}}"#
    #expect(try refold("bisect", "-", input: log, features: [feature]).status == status)
  }
}

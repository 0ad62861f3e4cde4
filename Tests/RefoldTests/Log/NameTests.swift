import RefoldEngine
import Testing

/// Actions and keys under the names that other stores give them.
struct NameTests {
  enum Settings: Codable, Equatable {
    case setCurrency(String)
    case toggle
    case fetchPending
  }

  struct Profile: Codable, Equatable {
    var userID: Int
    var nickName: String?
    var email: String?
    var eMail: String?
  }

  enum Action: Codable, Equatable {
    case settings(Settings)
    case child(action: Settings)
    case row(id: Int, action: Settings)
    case childToggle
    case cartCleared
    case setCurrency(String)
    case load(Profile)
    case search(queryText: String?)
    case updateAmount(Int)
  }

  private static let euro: Action = .settings(.setCurrency("EUR"))

  @Test(arguments: [
    (#"{"type":"settings/setCurrency","payload":"EUR"}"#, euro),
    (#"{"type":"settings.setCurrency","payload":"EUR","seq":1}"#, euro),
    (#"{"type":"[Settings] Set Currency","currency":"EUR"}"#, euro),
    (#"{"seq":1,"action":{"SETTINGS/SET_CURRENCY":"EUR"}}"#, euro),
    (#""settings.toggle""#, .settings(.toggle)),
    (#"{"type":"settings/fetch/pending","meta":{"requestId":1}}"#, .settings(.fetchPending)),
    (#"{"type":"child/setCurrency","payload":"EUR"}"#, .child(action: .setCurrency("EUR"))),
    (#"{"type":"cart/cleared"}"#, .cartCleared), (#"{"type":"Cart Cleared"}"#, .cartCleared),
    (
      #"{"action":"row.toggle","payload":{"id":2,"action":"toggle"}}"#, .row(id: 2, action: .toggle)
    ),
    (#"{"search":{"query_text":"tea"}}"#, .search(queryText: "tea")),
    (#"{"type":"search","QueryText":"tea"}"#, .search(queryText: "tea")),
    (
      #"{"load":{"_0":{"user_id":1,"NICK_NAME":"Al","eMail":"a"}}}"#,
      .load(Profile(userID: 1, nickName: "Al", eMail: "a"))
    ),
  ])
  func aNameIsReadAsItIsMeant(record: String, expected: Action) {
    let twice = record + record.replacing(#""seq":1"#, with: #""seq":2"#)
    let reading = readBothWays(twice.utf8, as: Action.self)
    #expect(reading.actions == [expected, expected], "\(reading.error ?? "")")
    #expect(reading.warnings.isEmpty)
  }

  @Test(arguments: [
    (#"{"type":"child/toggle"}"#, "can be read as child.toggle or as childToggle"),
    (#"{"type":"user/setCurrency","payload":"EUR"}"#, "no action named 'user/setCurrency'"),
    (#"{"type":"settings/togle"}"#, "did you mean 'settings.toggle'?"),
    (#"{"type":"load/userID","payload":1}"#, "no action named 'load/userID'"),
    (#"{"type":"row/toggle","payload":{"id":2,"action":"fetchPending"}}"#, "agree with the name"),
    (#"{"settings/setCurrency":5}"#, "settings.setCurrency: expected a string"),
    (
      #"{"search":{"query_text":"a","QUERY_TEXT":"b"}}"#,
      "both 'query_text' and 'QUERY_TEXT' could be"
    ),
    (#"{"type":"updateAmount","requestId":81}"#, "'updateAmount' has no payload, only 'requestId'"),
  ])
  func noNameIsGuessed(record: String, message: String) {
    let reading = readBothWays(record.utf8, as: Action.self)
    #expect(reading.actions.isEmpty)
    #expect(reading.error?.contains(message) == true, "\(reading.error ?? "")")
  }

  @Test(arguments: [#"{"type":"find","requestId":5}"#, #"{"type":"find","nme":"x"}"#])
  func aStrayKeyDoesNotPassForAValueOfNils(record: String) {
    struct Filter: Codable, Equatable { var name: String? }
    enum Action: Codable, Equatable { case find(Filter) }
    #expect(readBothWays(record.utf8, as: Action.self).error != nil)
  }

  protocol Event {}
  struct AddItem: Event { var id: Int }
  enum Cart: Event { case clear }

  @Test(arguments: [
    (#"{"type":"add/item","id":1}"#, "AddItem(id: 1)"), (#"{"type":"[Cart] Clear"}"#, "clear"),
    (#"{"type":"EMPTY"}"#, "clear"),
  ])
  func aProtocolsTypesAreNamedAsCasesAre(record: String, expected: String) {
    let reading = read(record.utf8, as: (any Event).self, renames: ["EMPTY": "Cart.clear"])
    #expect(reading.actions.map { "\($0)" } == [expected], "\(reading.error ?? "")")
  }

  protocol Message {}
  enum Movies { struct Load: Message { var id: Int } }
  enum People { struct Load: Message { var id: Int } }

  @MainActor
  @Test func typesOfOneNameGoByTheirOuterTypes() throws {
    let feature = Feature("f", initial: Set<Int>()) { (ids: inout Set<Int>, message: any Message) in
      if let load = message as? Movies.Load { ids.insert(load.id) }
    }
    let scratch = try Scratch()
    let log = try scratch.write(#"{"type":"NameTests.Movies.Load","id":2}"#, to: "a.ndjson")
    let replay = try refold(
      "replay", log, "--no-timings", "--action", "NameTests.Movies", features: [feature])
    #expect(replay.lines.first == "#1 NameTests.Movies.Load(id: 2)")
    let check = try refold("check", scratch.path, "--update", features: [feature])
    #expect(check.lines.contains("No f fixture sends: NameTests.People.Load"))
    let idle = Feature("f", initial: Set<Int>()) { (_: inout Set<Int>, _: any Message) in }
    let mismatch = try refold("check", scratch.path, features: [idle])
    #expect(mismatch.output.contains("state: expected a set with 2, got a set without 2"))
  }

  @Test func aFlatKeyThatNothingVouchesForIsWarnedOfOnce() {
    let record = #"{"type":"updateAmount","retries":3}"# + "\n"
    let reading = readBothWays((record + record).utf8, as: Action.self)
    #expect(reading.actions == [.updateAmount(3), .updateAmount(3)])
    #expect(reading.warnings.count == 1)
    #expect(reading.warnings.first?.hasPrefix("log:1:24: 'retries' is taken as") == true)
  }

  @Test(arguments: [
    ("setMoney", "settings.setCurrency", #"{"setMoney":"EUR"}"#, euro),
    ("setMoney", "settings.setCurrency", #"{"settings":{"_0":{"setMoney":{"_0":"EUR"}}}}"#, euro),
    ("setMoney", "setCurrency", #"{"type":"settings/setMoney","payload":"EUR"}"#, euro),
    ("settings.setMoney", "settings.setCurrency", #"{"settings":{"setMoney":"EUR"}}"#, euro),
    ("prefs/set", "settings.setCurrency", #"{"type":"[Prefs] Set","payload":"EUR"}"#, euro),
    ("prefs", "settings", #"{"type":"prefs/setCurrency","payload":"EUR"}"#, euro),
    ("settings.clear", "cartCleared", #"{"settings":{"_0":{"clear":{}}}}"#, .cartCleared),
  ])
  func aRenameReachesANestedCase(old: String, new: String, record: String, expected: Action) {
    let reading = readBothWays(record.utf8, as: Action.self, renames: [old: new])
    #expect(reading.actions == [expected], "\(reading.error ?? "")")
  }

  @MainActor
  @Test(arguments: [
    ("setMoney", "settings.setCurrency", nil),
    ("setMoney", "settings.setCurency", "did you mean 'settings.setCurrency'?"),
    ("settings.toggle", "cartCleared", "there is still a case named 'settings.toggle'"),
  ])
  func aNestedRenameIsChecked(old: String, new: String, objection: String?) throws {
    let feature = Feature("f", initial: 0) { (_: inout Int, _: Action) in }.renamed(old, to: new)
    let outcome = try refold("replay", "-", input: #"{"setMoney":"EUR"}"#, features: [feature])
    #expect(outcome.status == (objection == nil ? 0 : 2))
    if let objection { #expect(outcome.errors.contains(objection)) }
  }
}

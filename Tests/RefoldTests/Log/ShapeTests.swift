import Foundation
import Testing
import Transfer

struct ShapeTests {
  struct Filter: Codable, Equatable {
    var name: String?
  }

  enum Speed: String, Codable {
    case verySlow = "very-slow"
    case fast
  }

  enum Payment: Codable, Equatable {
    case loadAccounts, submitTransfer, resetError
    case accountsLoaded([Account])
    case selectFromAccount(Account)
    case selectToAccount(Account)
    case updateAmount(Decimal)
    case transferFailed(TransferError)
  }

  indirect enum Action: Codable, Equatable {
    case reset
    case loadURL(URL)
    case select(Account?)
    case search(query: String?)
    case move(x: Int, y: Int)
    case filter(Filter)
    case maybe(Filter?)
    case tick(time: Int?)
    case speed(Speed)
    case at(Date)
    case type(String)
    case transfer(Payment)
    case counts([String: Int])
  }

  private static let amount: Decimal = Decimal(125) / 10
  private static let main: Account = Account(id: "1", name: "Main")

  @Test(arguments: [
    #"{"updateAmount":{"_0":12.5}}"#, #"{"updateAmount":12.5}"#,
    #"{"type":"updateAmount","payload":12.5}"#,
    #"{"action":"updateAmount","payload":12.5}"#, #"{"type":"updateAmount","amount":12.5}"#,
    #"{"type":"UPDATE_AMOUNT","payload":"12.50"}"#, #"{"update_amount":1.25e1}"#,
    #"{"type":"updateAmount","amount":12.5,"seq":1,"timestamp":1700000000000,"meta":{"a":1}}"#,
    #"{"seq":1,"time":"2027-01-02T09:00:00.759Z","action":{"updateAmount":12.5}}"#,
    #"{"time":820573200.5,"action":{"type":"updateAmount","amount":12.5}}"#,
    #"{"refold":"1"} {"seq":"1","seed":"7","action":{"updateAmount":"12.5"}}"#,
    #"{"payload":{"_0":12.5},"\u0074ype":"updateAmount"}"#,
  ])
  func everyShapeMeansTheSame(record: String) {
    let reading = readBothWays(record.utf8, as: Payment.self)
    #expect(reading.actions == [.updateAmount(Self.amount)])
    #expect(reading.warnings.isEmpty)
  }

  @Test(arguments: [
    (#""reset""#, Action.reset), (#"{"action":"RESET"}"#, .reset),
    (#"{"reset":null}"#, .reset), (#"{"type":"reset","payload":{}}"#, .reset),
    (#"{"LOAD_URL":"https://example.com"}"#, .loadURL(URL(string: "https://example.com")!)),
    (#"{"select":{"id":"1","name":"Main"}}"#, .select(main)),
    (#"{"type":"select","id":"1","name":"Main"}"#, .select(main)),
    (#"{"type":"select","account":{"id":"1","name":"Main"}}"#, .select(main)),
    (#"{"type":"select","account":null}"#, .select(nil)), (#"{"select":{}}"#, .select(nil)),
    (#"{"type":"move","x":1.0,"y":"2"}"#, .move(x: 1, y: 2)),
    (#"{"type":"move","payload":{"x":1,"y":2}}"#, .move(x: 1, y: 2)),
    (#"{"search":"tea"}"#, .search(query: "tea")),
    (#"{"type":"filter","name":"a"}"#, .filter(Filter(name: "a"))),
    (#"{"speed":"VERY-SLOW"}"#, .speed(.verySlow)), (#"{"speed":{"type":"fast"}}"#, .speed(.fast)),
    (#"{"at":"2001-01-01T02:00:01+02:00"}"#, .at(Date(timeIntervalSinceReferenceDate: 1))),
    (#"{"at":1}"#, .at(Date(timeIntervalSinceReferenceDate: 1))),
    (#"{"type":"hello"}"#, .type("hello")), (#"{"type":{"_0":"reset"}}"#, .type("reset")),
    (#"{"counts":{"type":1}}"#, .counts(["type": 1])),
    (
      #"{"type":"transfer","payload":{"type":"transferFailed","payload":"NETWORK_ERROR"}}"#,
      .transfer(.transferFailed(.networkError))
    ),
  ])
  func shapesWorkForAnyEnum(record: String, expected: Action) {
    let reading = readBothWays(record.utf8, as: Action.self)
    #expect(reading.actions == [expected], "\(reading.error ?? "")")
    #expect(reading.warnings.isEmpty)
  }

  @Test(arguments: [
    (#"{"type":"reset"}"#, "can be read as the case 'type' or as the case 'reset'"),
    (#"{"reset":{},"move":{"x":1,"y":2}}"#, "can be read as 'reset' or as 'move'"),
    (#"{"filter":"name"}"#, "expected an object, found a string"),
    (#"{"action":"tick","time":5,"x":1}"#, "'time' beside \"type\" describes the record"),
    (#"{"move":{"x":1.5,"y":2}}"#, "move.x: Int cannot hold 1.5 exactly"),
    (#"{"move":{"x":9223372036854775808,"y":2}}"#, "Int cannot hold"),
    (#"{"move":{"x":1}}"#, "move: 'y' is missing"), (#"{"reset":5}"#, "takes no payload"),
    (#""loadURL""#, "needs a payload"), (#"{"at":"2027-01-02T09:00:00"}"#, "with a time zone"),
    (#"{"at":"2027-02-30T09:00:00Z"}"#, "not an ISO 8601 date"),
    (#"{"speed":{"fast":5}}"#, "takes no payload"),
    (
      #"{"type":"maybe","name":null}"#,
      "can be read as the value 'name' or as a value with that field"
    ),
    (#"{"speed":"fats"}"#, "Speed has no case 'fats'; did you mean 'fast'?"),
  ])
  func leniencyNeverGuesses(record: String, message: String) {
    let reading = readBothWays(record.utf8, as: Action.self)
    #expect(reading.actions.isEmpty)
    #expect(reading.error?.contains(message) == true, "\(reading.error ?? "")")
  }

  @Test func oneFlatKeyWithTwoReadingsIsAnError() {
    enum Action: Codable { case set([String: [String: Int]]) }
    #expect(
      read(#"{"type":"set","a":{}}"#.utf8, as: Action.self).error?.contains("can be read as")
        == true)
  }

  @Test func anActionsOwnFormatWins() {
    struct Own: Decodable, Equatable {
      var type: String
      var action: String
      var seq: Int
    }
    let reading = read(#"{"type":"a","action":"b","seq":40}"#.utf8, as: Own.self)
    #expect(reading.actions == [Own(type: "a", action: "b", seq: 40)])
  }

  @Test func aFlatKeyNamedLikeACaseDoesNotBecomeTheAction() {
    enum Action: Codable, Equatable {
      case open(close: [String: Int])
      case close
    }
    #expect(
      read(#"{"type":"open","close":{}}"#.utf8, as: Action.self).actions == [.open(close: [:])])
  }

  @Test func oldLogsMeetNewerTypes() {
    let gainedLabels = #"{"search":{"_0":"tea"}} {"move":{"_0":1,"_1":2}}"#
    #expect(
      read(gainedLabels.utf8, as: Action.self).actions == [
        .search(query: "tea"), .move(x: 1, y: 2),
      ])
    let renamed = #"{"clear":{}} {"transfer":{"type":"SET_AMOUNT","payload":12.5}}"#
    let reading = read(
      renamed.utf8, as: Action.self, renames: ["clear": "reset", "setAmount": "updateAmount"])
    #expect(reading.actions == [.reset, .transfer(.updateAmount(Self.amount))])
  }

  @Test func anUnreadKeyIsWarnedOfOnce() {
    let record = #"{"select":{"_0":{"id":"1","name":"Main","iban":"x"}}}"# + "\n"
    let reading = read((record + record).utf8, as: Action.self)
    #expect(reading.actions.count == 2)
    #expect(reading.warnings == ["log:1:41: the key 'select.iban' is never read"])
  }
}

import RefoldEngine
import Testing

/// Files that other tools wrote, or had a hand in.
@MainActor
struct OtherToolsTests {
  private func replay(_ log: String, _ options: String...) throws -> Outcome {
    try refold(
      arguments: ["replay", "-", "--feature", "counter", "--no-timings"] + options, input: log)
  }

  @Test func aDevToolsExportOfActionsStartsFromItsState() throws {
    let export = #"""
      {
        "payload": "[{\"type\":\"INCREMENT_TAPPED\"},{\"type\":\"counter/decrementTapped\"}]",
        "preloadedState": "{\"count\":5,\"is_loading\":false}"
      }
      """#
    let expected = """
      #1 incrementTapped
         └─ count: 5 → 6
      #2 decrementTapped
         └─ count: 6 → 5

      2 actions, no violations

      """
    #expect(try replay(export) == Outcome(status: 0, output: expected))
    let unquoted =
      #"{"payload":"[{\"type\":\"incrementTapped\"}]","preloadedState":{"count":5,"isLoading":true}}"#
    #expect(try replay(unquoted).lines.contains("   └─ count: 5 → 6"))
  }

  private static let monitorState: String = """
    {"actionsById":{
      "0":{"type":"PERFORM_ACTION","action":{"type":"@@INIT"},"timestamp":1798880400000},
      "7":{"type":"PERFORM_ACTION","action":{"type":"DATA_LOADED","payload":3},"timestamp":1798880401000},
      "8":{"type":"PERFORM_ACTION","action":{"type":"DECREMENT_TAPPED"},"timestamp":1798880402000},
      "9":{"type":"PERFORM_ACTION","action":{"type":"INCREMENT_TAPPED"},"timestamp":1798880403250}},
     "stagedActionIds":[0,9,8],"skippedActionIds":[8],"committedState":{"count":1,"isLoading":false}}
    """

  @Test func aDevToolsMonitorsStateGivesItsStagedActions() throws {
    let expected = """
      #1 incrementTapped                                          09:00:03.250
         └─ count: 1 → 2

      ! the replay leaves out 1 action that Redux DevTools had switched off
      ! skipped 1 start-up action: @@INIT (1)
      1 action, no violations

      """
    #expect(try replay(Self.monitorState) == Outcome(status: 0, output: expected))
  }

  @Test func anExportCanBeShrunkAndItsErrorsHaveItsLines() throws {
    let export = Self.monitorState.replacing("[0,9,8]", with: "[0,7,9]")
    let shrunk = try refold(
      "shrink", "-", "--feature", "counter", "--where", "count == 3", "-o", "-", input: export)
    #expect(shrunk.lines.last?.hasSuffix(#""action":{"type":"DATA_LOADED","payload":3}}"#) == true)
    let damaged = try replay(export.replacing("\"payload\":3", with: "\"payload\":[]"))
    #expect(damaged.errors.hasPrefix("<stdin>:3: error: DATA_LOADED: expected a number"))
    let joined = try replay(export + "\n" + export)
    #expect(joined.errors.contains("a Redux DevTools export must be all that is in its file"))
    let lacking = try replay(export.replacing("[0,7,9]", with: "[0,6]"))
    #expect(lacking.errors.contains("'actionsById' lacks the action 6"))
  }

  @Test func onlyAStoresOwnStartUpActionsAreSkipped() throws {
    let outcome = try replay(
      #"{"type":"@@redux/INITx.y.z"} {"type":"@ngrx/store/init"} "incrementTapped""#)
    #expect(
      outcome.lines.contains("! skipped 2 start-up actions: @@redux/INIT (1), @ngrx/store/init (1)")
    )
    #expect(try replay(#"{"type":"@@router/LOCATION_CHANGE"}"#).status == 2)
  }

  enum Search: Codable, Equatable {
    case setQuery(String?)
  }

  @Test func reSwiftsRecordingHasAWordForNoPayload() throws {
    let record =
      #"{"timestamp":820573200.5,"action":{"type":"setQuery","payload":"ReSwift_Null","isTypedAction":1}}"#
    let reading = readBothWays("[\(record)]".utf8, as: Search.self)
    #expect(reading.actions == [.setQuery(nil)])
    #expect(reading.times == [820_573_200.5])
    #expect(reading.warnings.isEmpty)
    let plain = #"{"type":"setQuery","payload":"ReSwift_Null"}"#
    #expect(readBothWays(plain.utf8, as: Search.self).actions == [.setQuery("ReSwift_Null")])
  }

  @Test(arguments: [
    (#"{"setQuery":"<private>"}"#, "log:1:13: error: the system log hid this value"),
    (#"{"setQuery":"for <mask.hash: 'Zm9v'>"}"#, "log:1:13: error: the system log hid this value"),
    (#"{"setQuery":"te<…>"}"#, "log:1:13: error: the system log shortened this text"),
    (#"{"setQuery":"te<…>"#, "log:1:16: error: the system log shortened this text"),
    ("{\"setQuery\":\"te<…>\r\n{\"setQuery\":null}", "log:1:16: error: the system log shortened"),
    (#"{"setQu<…>"# + "\n", "log:1:8: error: the system log shortened this text"),
    (
      #"{"subsystem":"a","eventMessage":"{\"setQuery\":\"<private>\"}"}"#,
      "log:1:1: error: this is the output of 'log show'"
    ),
  ])
  func whatTheSystemLogDidIsNamed(log: String, message: String) {
    let error = readBothWays(log.utf8, as: Search.self).error
    #expect(error?.hasPrefix(message) == true, "\(error ?? "")")
  }

  @Test(arguments: [
    #"{"setQuery":"\u003cprivate>"}"#,
    #"{"refold":1} {"seq":1,"seed":7,"action":{"setQuery":{"_0":"<private>"}}}"#,
  ])
  func anAppMayReallyHaveThatText(log: String) {
    #expect(readBothWays(log.utf8, as: Search.self).actions == [.setQuery("<private>")])
  }

  @Test(
    arguments: [
      (
        [0x1F, 0x8B, 8, 0, 0],
        "this file is compressed with gzip; unpack it: gunzip -c FILE | refold replay -"
      ),
      ([0x50, 0x4B, 3, 4, 0x14, 0], "this is a zip archive; unpack it first: unzip FILE"),
      (
        [0xFD, 0x37, 0x7A, 0x58, 0x5A, 0],
        "this file is compressed with xz; unpack it: xz -dc FILE | refold replay -"
      ),
    ] as [([UInt8], String)])
  func aCompressedFileIsNamedAsOne(start: [UInt8], cause: String) {
    let reading = read(start + Array("\n{}\n".utf8), as: Search.self, skippingBad: true)
    #expect(reading.error == "log: error: " + cause)
    #expect(reading.warnings.isEmpty)
  }
}

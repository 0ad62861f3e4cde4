import Testing

@Suite(.startsPrograms)
@MainActor
struct StateAndDiffTests {
  private let log: String = fixture("transfer/completed.ndjson")
  private let before: String = fixture("transfer/before.json")

  @Test func state() throws {
    let expected = """
      accounts: 2 elements
        [0]: Account(id: "1", name: "Main", balance: 1200.5)
        [1]: Account(id: "2", name: "Savings", balance: 8000)
      selectedFrom: Account(id: "1", name: "Main", balance: 1200.5)
      selectedTo: nil
      amount: 0
      isLoading: false
      error: nil
      lastTransaction: nil
      canSubmit: false

      """
    #expect(try refold("state", log + "@3") == Outcome(status: 0, output: expected))
    #expect(try refold("state", log + "@09:00:01").output == expected)
    #expect(
      try refold("state", log + "@8").errors == "refold: error: there is no step 8; the last is 7\n"
    )
  }

  @Test func aStateFileReadsBack() throws {
    let scratch = try Scratch()
    let file = try scratch.write(
      refold("state", log + "@5", "--format", "json").output, to: "state.json")
    #expect(try refold("diff", file, log + "@5") == Outcome(status: 0, output: "no differences\n"))
    #expect(
      try refold("replay", "-", "--initial", file, input: #"{"seq":6,"action":"submitTransfer"}"#)
        .status == 0)
  }

  @Test func twoStateFiles() throws {
    let expected = """
      accounts[0].balance: 1200.5 → 1188
      accounts[1].balance: 8000 → 8012.5
      selectedFrom: Account(id: "1", name: "Main", balance: 1200.5) → nil
      selectedTo: Account(id: "2", name: "Savings", balance: 8000) → nil
      amount: 12.5 → 0
      lastTransaction: nil → Transaction(id: "tx-1", amount: 12.5)
      canSubmit: true → false

      """
    #expect(
      try refold("diff", before, fixture("transfer/after.json"))
        == Outcome(status: 1, output: expected))
  }

  @Test func twoStepsAndOneOfEach() throws {
    let expected = #"{"changes":[{"op":"replace","path":"/amount","old":0,"value":12.5}]}"# + "\n"
    #expect(
      try refold("diff", log + "@4", log + "@5", "--format", "json")
        == Outcome(status: 1, output: expected))
    #expect(try refold("diff", log + "@4", before, "--format", "json").output == expected)
    #expect(
      try shell("cat fixtures/transfer/completed.ndjson | refold diff -@4 -@5 --format json").output
        == expected)
  }

  @Test func aPipedInitialStateServesBothSides() throws {
    let command = "cat '\(before)' | refold diff '\(log)@1' '\(log)@2' --initial -"
    #expect(try shell(command).output == "isLoading: true → false\n")
  }

  @Test func twoLogsDifferAsTheirStatesDo() throws {
    let scratch = try Scratch()
    let other = fixture("transfer/failure-and-retry.ndjson") + "@7"
    let file = try scratch.write(
      refold("state", other, "--format", "json").output, to: "other.json")
    for format in ["text", "json"] {
      #expect(
        try refold("diff", log, other, "--format", format)
          == refold("diff", log, file, "--format", format))
    }
  }

  @Test func aLogNeedNotBeNamedLikeOne() throws {
    let scratch = try Scratch()
    let array = try scratch.write(#"[{"updateAmount":1},{"updateAmount":2}]"#, to: "actions.json")
    #expect(try refold("diff", array + "@1", array).output == "amount: 1 → 2\n")
  }

  @Test func stateFilesAsPeopleSaveThem() throws {
    let scratch = try Scratch()
    let text = try contents(of: before)
    let saved =
      "\u{FEFF}```json\r\n// before\r\n"
      + text.replacing("\n", with: "\r\n").replacing("12.5", with: "\"12.50\"") + "```"
    #expect(try refold("diff", before, scratch.write(saved, to: "saved.json")).status == 0)
    let misspelt = try refold(
      "diff", before,
      scratch.write(text.replacing("selectedTo", with: "selectedTwo"), to: "a.json"), "--feature",
      "transfer", in: scratch)
    #expect(
      misspelt.status == 2
        && misspelt.errors.hasPrefix("a.json:19:3: error: the key 'selectedTwo' is never read"))
    #expect(
      try refold("diff", before, before, "--feature", "user").errors.contains(
        "the state has no 'user'"))
  }
}

import Testing

@Suite(.startsPrograms)
@MainActor
struct BisectTests {
  private let sameAccount: String = fixture("transfer/same-account.ndjson")

  @Test func namesTheActionItsCauseAndTheStateItMet() throws {
    let expected = """
      ✗ canSubmit violated at step 8 (line 9)
        because source and target are the same account

      #8 submitTransfer                                           09:00:05.200
         └─ isLoading: false → true

      Cause: step 6 (line 7). The rule has been false for this reason ever since.

      #6 selectToAccount(Account(id: "1", name: "Main", balance: 1200.5))  09:00:03.900
         ├─ selectedTo.id: "2" → "1"
         ├─ selectedTo.name: "Savings" → "Main"
         ├─ selectedTo.balance: 8000 → 1200.5
         └─ canSubmit: true → false

      State it met, with the step that last changed each field:
        #2  accounts: 2 elements
              [0]: Account(id: "1", name: "Main", balance: 1200.5)
              [1]: Account(id: "2", name: "Savings", balance: 8000)
        #3  selectedFrom: Account(id: "1", name: "Main", balance: 1200.5)
        #6  selectedTo: Account(id: "1", name: "Main", balance: 1200.5)
        #7  amount: 20
        #2  isLoading: false
         –  error: nil
         –  lastTransaction: nil
        #6  canSubmit: false

      """
    #expect(try refold("bisect", sameAccount) == Outcome(status: 1, output: expected))
    #expect(
      try shell("cat fixtures/transfer/same-account.ndjson | refold bisect -").output == expected)
  }

  @Test(arguments: [
    ("double-payment", "noDoubleSubmit", 9, 6), ("negative-amount", "amountNotNegative", 5, 5),
    ("same-account", "canSubmit", 8, 6),
  ])
  func json(name: String, invariant: String, step: Int, cause: Int) throws {
    let violation = try parsed(
      refold("bisect", fixture("transfer/\(name).ndjson"), "--format", "json").output)["violation"]
    #expect(violation?["invariant"]?.string == invariant && violation?["step"]?.integer == step)
    #expect(violation?["cause"]?["step"]?.integer == cause)
  }

  @Test func noCauseWhenFalseSinceTheStart() throws {
    #expect(
      try refold("bisect", "-", "--format", "json", input: #"{"updateAmount":1} "submitTransfer""#)
        .output
        == #"{"steps":2,"violation":{"invariant":"canSubmit","step":2,"line":1,"action":"submitTransfer","reason":"no source account is selected","cause":null}}"#
        + "\n")
  }

  @Test func aPassSaysHowOftenEachRuleApplied() throws {
    let expected = """
      ✓ no violation in 7 actions
        the app's own states agree up to step 7
        canSubmit             applied 1 time
        notLoading            applied 1 time
        amountNotNegative     applied 8 times
        completionClearsForm  applied 7 times
        noDoubleSubmit        applied 7 times

      """
    #expect(
      try refold("bisect", fixture("transfer/completed.ndjson"))
        == Outcome(status: 0, output: expected))
  }

  @Test func aRuleThatNeverAppliedLeads() throws {
    let expected = """
      canSubmit never applied: none of 7 actions is one that it guards
        Its condition first turned false at step 6 (line 7), selectToAccount(Account(id: "1", name: "Main", balance: 1200.5)), because source and target are the same account
        To see such a step in full: refold bisect fixtures/transfer/same-account.ndjson --breaks canSubmit

      """
    #expect(
      try refold("bisect", sameAccount, "--invariant", "canSubmit", "--to", "7")
        == Outcome(status: 0, output: expected))
  }

  @Test func expressions() throws {
    #expect(
      try refold("bisect", sameAccount, "--invariant", "amount <= 15").lines.prefix(2) == [
        "✗ amount <= 15 violated at step 7 (line 8)", "  where amount is 20",
      ])
    #expect(
      try refold("bisect", sameAccount, "--breaks", "canSubmit").lines[0]
        == "✗ canSubmit turns false at step 6 (line 7)")
    #expect(
      try refold("bisect", sameAccount, "--invariant", "notLoadin").errors.contains(
        "did you mean 'notLoading'?"))
  }

  @Test func allAndRanges() throws {
    let log = #"{"updateAmount":-1} {"updateAmount":-2} {"updateAmount":1} {"updateAmount":-3}"#
    let expected = """
      ✗ amountNotNegative violated at step 1 (line 1): updateAmount
      ✗ amountNotNegative violated at step 4 (line 1): updateAmount

      2 violations in 4 actions; for one in full, bisect --from its step

      """
    #expect(try refold("bisect", "-", "--all", input: log) == Outcome(status: 1, output: expected))
    #expect(
      try parsed(refold("bisect", "-", "--all", "--format", "json", input: log).output)[
        "violations"]?.elements?.count == 2)
    #expect(try refold("bisect", "-", "--from", "3", "--to", "3", input: log).status == 0)
    #expect(try refold("bisect", sameAccount, "--from", "09:00:05").status == 1)
  }

  @Test(arguments: [
    ["--from", "14:32"], ["--from", "10"], ["--to", "08:00"], ["--from", "noon"],
  ])
  func aRangeWithNoActionIsNoPass(range: [String]) throws {
    #expect(try refold("bisect", sameAccount, range[0], range[1]).status == 2)
  }

  @Test func shrinkKeepsTheStory() throws {
    let scratch = try Scratch()
    let expected = """
      ✗ canSubmit is violated at submitTransfer: source and target are the same account
      Kept 3 of 9 actions, from lines 4, 7, 9
      Wrote small.ndjson
      It holds data from the log; --anonymize replaces its texts

      """
    #expect(
      try refold("shrink", sameAccount, "-o", scratch["small.ndjson"], in: scratch)
        == Outcome(status: 1, output: expected))
    #expect(
      try refold("bisect", scratch["small.ndjson"]).lines[0]
        == "✗ canSubmit violated at step 3 (line 4)")
    let again = try refold("shrink", scratch["small.ndjson"], "-o", scratch["./small.ndjson"])
    #expect(again.status == 2 && again.errors.contains("never overwritten"))
    #expect(
      try refold("shrink", fixture("transfer/completed.ndjson"), "-o", scratch["none.ndjson"])
        .status == 0)
    #expect(scratch.names == ["small.ndjson"])
  }

  @Test func aShrunkLogCarriesItsInitialState() throws {
    let scratch = try Scratch()
    let log = #"{"updateAmount":1} {"updateAmount":0} "submitTransfer""#
    _ = try refold(
      "shrink", "-", "--initial", fixture("transfer/before.json"), "-o", scratch["a.ndjson"],
      input: log)
    #expect(
      try refold("bisect", scratch["a.ndjson"]).lines.prefix(2) == [
        "✗ canSubmit violated at step 2 (line 3)", "  because the amount is not above 0",
      ])
  }

  @Test func anExpressionAboutAStepIsListedEachTimeAndOneAboutStatesHasACause() throws {
    let taps = fixture("counter/taps.ndjson")
    #expect(
      try refold("bisect", taps, "--all", "--invariant", "count <= before.count").lines.count == 4)
    let violation = try parsed(
      refold("bisect", taps, "--from", "3", "--invariant", "count <= 0", "--format", "json").output)[
        "violation"]
    #expect(violation?["step"]?.integer == 3 && violation?["cause"]?["step"]?.integer == 1)
  }

  @Test func anActionsNameCoversThoseNestedInIt() throws {
    let outcome = try refold(
      "bisect", fixture("app/transfer-and-receipt.ndjson"), "--invariant", "action != 'transfer'")
    #expect(outcome.lines[0] == "✗ action != 'transfer' violated at step 6 (line 7)")
  }

  @Test func aDivergenceFoundInALaterBatchThanItsAction() throws {
    let accounts = (0..<3000).map {
      #"{"id":"account number \#($0)","name":"a name too long to be inline"}"#
    }.joined(separator: ",")
    let log =
      #"{"seq":1,"action":{"accountsLoaded":[\#(accounts)]}} {"seq":1,"state":{"accounts":[\#(accounts)],"amount":1,"isLoading":false}}"#
      + String(repeating: "\n\"resetError\"", count: 20_000)
    #expect(try refold("bisect", "-", input: log).lines[0] == "✗ divergence after step 1 (line 1)")
  }

  @Test func standardOutputByItsPathIsNotAFileToReplace() throws {
    let scratch = try Scratch()
    let command =
      "echo kept > log; refold shrink '\(sameAccount)' -o /dev/stdout > small 2>> log; head -1 log small"
    #expect(
      try shell(command, in: scratch.path).lines == [
        "==> log <==", "kept", "==> small <==", #"{"refold":3,"shrunk":true,"feature":"transfer"}"#,
      ])
  }
}

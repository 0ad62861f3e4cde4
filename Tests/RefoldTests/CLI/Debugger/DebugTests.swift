import RefoldEngine
import Testing

@Suite(.startsPrograms)
@MainActor
struct DebugTests {
  private let log: String = fixture("transfer/same-account.ndjson")

  @Test func aSession() throws {
    let commands =
      "c\nwatch selectedTo\nrc\np before.selectedTo.name\nblame amount\ndiff 5\nskip\nc\nundo\nq\nnext\n"
    let expected = """
      fixtures/transfer/same-account.ndjson: 9 actions of transfer. 'help' lists the commands.
      #0 initial state
      (refold) c
      #8 submitTransfer                                           09:00:05.200
         └─ isLoading: false → true
         ✗ canSubmit violated: source and target are the same account
      (refold) watch selectedTo
      Watch 1: selectedTo
      (refold) rc
      Watch 1: selectedTo
      #6 selectToAccount(Account(id: "1", name: "Main", balance: 1200.5))  09:00:03.900
         ├─ selectedTo.id: "2" → "1"
         ├─ selectedTo.name: "Savings" → "Main"
         ├─ selectedTo.balance: 8000 → 1200.5
         └─ canSubmit: true → false
      (refold) p before.selectedTo.name
      "Savings"
      (refold) blame amount
      #5 updateAmount(12.5)                                       09:00:03.250
         └─ amount: 0 → 12.5
      1 of 6 actions changed amount
      (refold) diff 5
      selectedTo.id: "2" → "1"
      selectedTo.name: "Savings" → "Main"
      selectedTo.balance: 8000 → 1200.5
      canSubmit: true → false
      (refold) skip
      Skipped step 6; the steps after it have moved up.
      #5 updateAmount(12.5)                                       09:00:03.250
         ├─ amount: 0 → 12.5
         └─ canSubmit: false → true
      (refold) c
      #8 transferFailed(.invalidSelection)                        09:00:05.850
         ├─ isLoading: true → false
         └─ error: nil → .invalidSelection
      This is the end of the log.
      (refold) undo
      Undone.
      #9 transferFailed(.invalidSelection)                        09:00:05.850
         ├─ isLoading: true → false
         └─ error: nil → .invalidSelection
      This is the end of the log.
      (refold) q

      """
    #expect(
      try refold("debug", log, "--no-timings", input: commands)
        == Outcome(status: 0, output: expected))
  }

  @Test(arguments: [
    ("n 2\n\n", 4), ("goto end\nback 3", 6), ("goto 09:00:03", 6), ("b updateAmount\nc\n\n", 7),
    ("b amount > 10\nc\nc", 8),
    ("b selectToAccount\ndelete 1\nc", 8), ("goto 5\nsend resetError", 6), ("goto 4\nrc", 0),
  ])
  func moves(commands: String, step: Int) throws {
    let outcome = try refold(
      "debug", log, input: commands + "\nlist\n".dropFirst(commands.hasSuffix("\n") ? 1 : 0))
    #expect(outcome.status == 0)
    #expect(outcome.lines.contains { $0.hasPrefix("→") && $0.contains(" #\(step) ") })
  }

  @Test func aMistakeExplainsItselfAndLosesNothing() throws {
    let scratch = try Scratch()
    let commands =
      "goto 7\nsend {\"updateAmount\":3}\nnxt\ngoto 99\np amont\nsend {\"oops\":1}\nb sumbitTransfer\nsave \(log)\nsave \(scratch["new.ndjson"])\n"
    let outcome = try refold("debug", log, input: commands)
    for hint in [
      "did you mean 'next'?", "the last is 10", "did you mean 'amount'?", "no action named 'oops'",
      "did you mean 'submitTransfer'?", "never overwritten",
    ] {
      #expect(outcome.errors.contains(hint))
    }
    #expect(outcome.status == 2)
    #expect(try refold("diff", log, scratch["new.ndjson"]).output == "amount: 20 → 3\n")
  }

  @Test func survivesACrash() throws {
    let commands =
      "c\nnext\nsend {\"transfer\":{\"selectToAccount\":{\"id\":\"2\",\"name\":\"Savings\"}}}\nnext\np destination.confirmation.amount\n"
    let outcome = try refold("debug", fixture("app/crash.ndjson"), input: commands)
    #expect(outcome.lines.count { $0.hasPrefix("Stopped before a crash; 'skip 6'") } == 2)
    #expect(outcome.status == 0 && outcome.lines.last == "12.5")
  }

  @Test func anExpressionThatStartsLikeAnActionIsAnExpression() throws {
    let outcome = try refold(
      "debug", fixture("app/transfer-and-receipt.ndjson"),
      input: "break transfer.amount > 5\nc\nbreak pop.x\n")
    #expect(outcome.output.contains("\n#10 transfer.updateAmount") && outcome.status == 2)
  }

  protocol Event {}
  struct Opened: Event { var page: Int }

  @Test func sendTakesANameAndAPayloadAndNamesAnUnknownAction() throws {
    let feature = Feature("f", initial: 0) { (page: inout Int, event: any Event) in
      page = (event as? Opened)?.page ?? page
    }
    let scratch = try Scratch()
    let log = try scratch.write(#"{"type":"Opened","page":1}"#, to: "log.ndjson")
    let outcome = try refold(
      "debug", log, "--no-timings", input: "send Opened {\"page\":7}\nsend Opend\n",
      features: [feature])
    #expect(outcome.lines.contains("   └─ state: 0 → 7"))
    #expect(outcome.errors.contains("no action named 'Opend'; did you mean 'Opened'?"))
  }
}

import Testing

@Suite(.startsPrograms)
@MainActor
struct ReplayTests {
  private let sameAccount: String = fixture("transfer/same-account.ndjson")

  @Test func text() throws {
    let expected = """
      #6 selectToAccount(Account(id: "1", name: "Main", balance: 1200.5))  09:00:03.900
         ├─ selectedTo.id: "2" → "1"
         ├─ selectedTo.name: "Savings" → "Main"
         ├─ selectedTo.balance: 8000 → 1200.5
         └─ canSubmit: true → false
      #7 updateAmount(20)                                         09:00:04.550
         └─ amount: 12.5 → 20
      #8 submitTransfer                                           09:00:05.200
         └─ isLoading: false → true
         ✗ canSubmit violated: source and target are the same account

      9 actions (3 shown), 1 violation (first: canSubmit at step 8)

      """
    #expect(
      try refold("replay", sameAccount, "--from", "6", "--to=8", "--no-timings")
        == Outcome(status: 1, output: expected))
    #expect(
      try refold(
        "replay", sameAccount, "--from", "9:00:03.9", "--to", "09:00:05.200", "--no-timings"
      ).output == expected)
  }

  @Test func json() throws {
    let expected = """
      {"step":0,"state":{"count":0,"isLoading":false}}
      {"step":1,"line":1,"action":"dataLoaded","payload":4,"changes":[{"op":"replace","path":"/count","old":0,"value":4}]}
      {"step":2,"line":3,"action":"loadTapped","changes":[{"op":"replace","path":"/isLoading","old":false,"value":true}],"violations":["loadingWhileInFlight"]}

      """
    let log = "{\"dataLoaded\":4}\n\n\"loadTapped\""
    #expect(
      try refold(
        "replay", "-", "--feature", "counter", "--format", "json", "--no-timings", input: log)
        == Outcome(status: 1, output: expected))
    let later = try refold(
      "replay", "-", "--feature", "counter", "--format", "json", "--from", "2", input: log)
    #expect(later.lines[0] == #"{"step":1,"state":{"count":4,"isLoading":false}}"#)
    #expect(later.lines[1].contains(/"nanoseconds":\d+,/))
  }

  @Test func filtersNeverChangeTheStatus() throws {
    let outcome = try refold(
      "replay", sameAccount, "--action", "selectToAccount", "--path", "selectedTo.name", "--from",
      "5", "--no-timings")
    #expect(outcome.status == 1)
    #expect(
      outcome.lines.dropFirst().first == #"   └─ selectedTo.name: "Savings" → "Main""#
        && outcome.lines.count == 3)
    #expect(try refold("replay", sameAccount, "--to", "1").status == 1)
  }

  @Test func aBadRecordComesAfterTheStepsBeforeIt() throws {
    let log = "\"loadAccounts\"\n{\"updateAmount\":\"12,50\"}\n\"resetError\"\n"
    let expected = Outcome(
      status: 2, output: "#1 loadAccounts\n   └─ isLoading: false → true\n",
      errors: """
        <stdin>:2:17: error: updateAmount: "12,50" is not a number; write digits with a point and no separators (1234.5)
          {"updateAmount":"12,50"}
                          ^

        """)
    #expect(try refold("replay", "-", "--no-timings", input: log) == expected)
    let skipping = try refold("replay", "-", "--no-timings", "--skip-bad", input: log)
    #expect(skipping.status == 0)
    #expect(skipping.lines.suffix(2) == ["! 1 bad record passed over", "2 actions, no violations"])
  }

  @Test func divergence() throws {
    let expected = """
      #2 push(.account(id: "1"))                                  09:00:01.500
         └─ routes[1]: added .account(id: "1")
      ✗ diverged after step 2: the checkpoint on line 5 differs
        (replayed → recorded)
         └─ routes[1]: removed .account(id: "1")

      3 actions (1 shown), 1 divergence, no violations

      """
    #expect(
      try refold(
        "replay", fixture("app/back-swipe.ndjson"), "--from", "2", "--to", "2", "--no-timings")
        == Outcome(status: 1, output: expected))
  }

  @Test func colourIsOptInOffATerminalAndUsersTextStaysText() throws {
    let log = #"{"failed":"\u001b[2J"}"#
    #expect(try !refold("replay", "-", "--feature", "feed", input: log).output.contains("\u{1B}"))
    let coloured = try refold("replay", "-", "--feature", "feed", "--color", "always", input: log)
      .output
    #expect(coloured.contains("\u{1B}[31m.idle\u{1B}[0m") && !coloured.contains("\u{1B}[2J"))
    #expect(try !refold("replay", "-", input: #"{"\u001b[2J":1}"#).errors.contains("\u{1B}"))
  }

  @Test func blameFollowsAnElementByItsID() throws {
    let outcome = try refold(
      "blame", fixture("feed/refresh.ndjson"), "posts[2].likes", "--no-timings")
    #expect(
      outcome.lines.filter { !$0.hasPrefix("#") } == [
        "   └─ posts[0].likes: added 3", "1 of 6 actions changed posts[2].likes (followed by id 1)",
      ])
    let everyPost = try refold(
      "blame", fixture("feed/refresh.ndjson"), "posts[*].title", "--from", "6", "--no-timings")
    #expect(!everyPost.output.contains("8 → 9") && everyPost.output.contains("posts[0]: added"))
  }

  @Test func blameOfAProperty() throws {
    let expected = """
      #5 updateAmount(12.5)                                       09:00:03.250
         └─ canSubmit: false → true
      #6 selectToAccount(Account(id: "1", name: "Main", balance: 1200.5))  09:00:03.900
         └─ canSubmit: true → false

      2 of 9 actions changed canSubmit

      """
    #expect(
      try refold("blame", sameAccount, "canSubmit", "--no-timings")
        == Outcome(status: 0, output: expected))
    #expect(
      try refold("blame", sameAccount, "amount", "--format", "json").lines.map {
        try parsed($0)["step"]?.integer
      } == [5, 7])
    #expect(try refold("blame", sameAccount, "amont").status == 2)
  }

  @Test func stats() throws {
    let json = try parsed(
      refold("stats", fixture("transfer/failure-and-retry.ndjson"), "--format", "json").output)
    #expect(json["steps"]?.integer == 11 && json["slowest"]?.elements?.count == 10)
    #expect(
      json["actions"]?.elements?.first { $0["action"]?.string == "submitTransfer" }?["count"]?
        .integer == 2)
    #expect(
      json["paths"]?.elements?.first
        == .object(["path": .string("isLoading"), "steps": .number("6")]))
    let text = try refold("stats", fixture("counter/taps.ndjson"))
    #expect(
      text.lines.suffix(3) == [
        "Most-changed paths, by number of steps", "  4  count      ████████████████",
        "  2  isLoading  ████████",
      ])
  }

  @Test func reportKeepsUsersTextInsideItsData() throws {
    let page = try refold(
      "report", "-", "--feature", "feed", "-o", "-", input: #"{"failed":"</script><!-- @@"}"#
    ).output
    #expect(page.components(separatedBy: "</script>").count == 3 && !page.contains("<!--"))
    #expect(
      page.contains(#"\u003c/script>\u003c!-- @@"#) && !page.contains("http://")
        && !page.contains("https://"))
  }
}

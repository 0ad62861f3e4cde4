import Examples
import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

/// Commands on a log whose reducer the program does not have.
@MainActor
struct RecordedReadingTests {
  struct Item: Equatable {
    let id: Int
    var name: String
  }

  struct Basket: Equatable {
    var items: [Item] = []
    var discount: Int = 0
    var window: Range<Int> = 0..<1
  }

  enum ItemAction { case rename(to: String) }

  enum Action {
    case add(Item)
    case item(id: Int, action: ItemAction)
    case discount(Int)
    case reverse
  }

  private static func reduce(_ basket: inout Basket, _ action: Action) {
    switch action {
    case .add(let item): basket.items.append(item)
    case .discount(let amount): (basket.discount, basket.window) = (amount, 0..<abs(amount))
    case .reverse: basket.items.reverse()
    case .item(let id, .rename(let name)):
      for index in basket.items.indices where basket.items[index].id == id {
        basket.items[index].name = name
      }
    }
  }

  private let feature: Feature<Basket, Action> = Feature(
    "f", initial: Basket(), reduce: Self.reduce
  )
  .invariant("fair") { $0.discount >= 0 }
  private let run: RecordedRun<Basket, Action>

  init() throws {
    run = try RecordedRun(from: Basket(), reduce: Self.reduce) {
      $0.now = { Date(timeIntervalSinceReferenceDate: 820_573_200) }
    }
    run.recorder.property("isEmpty") { $0.items.isEmpty }
    run.run([.add(Item(id: 7, name: "Tea")), .add(Item(id: 8, name: "Milk"))])
    run.state.discount = -1
    run.run([.reverse, .item(id: 7, action: .rename(to: "Chai")), .discount(3)])
  }

  private func withoutTimes(_ text: String) -> String {
    text.replacing(/\ +09:00:00.000/, with: "")
  }

  @Test func replayShowsWhatTheAppDid() throws {
    #expect(
      try withoutTimes(run.stock("replay", "--no-timings").output) == """
        #1 add(Item(id: 7, name: "Tea"))
           ├─ items[0]: added Item(id: 7, name: "Tea")
           └─ isEmpty: true → false
        #2 add(Item(id: 8, name: "Milk"))
           └─ items[1]: added Item(id: 8, name: "Milk")
        #3 (no action)
           └─ discount: 0 → -1
        #4 reverse
           └─ items[0]: moved from [1]
        #5 item.rename(id: 7, to: "Chai")
           └─ items[1].name: "Tea" → "Chai"
        #6 discount(3)
           ├─ discount: -1 → 3
           └─ window: 0..<1 → 0..<3

        6 actions as the app recorded

        """)
  }

  @Test func aRerunPrintsTheSameStepsAndConfirmsEach() throws {
    let own = Feature("f", initial: Basket(), reduce: Self.reduce).property("isEmpty") {
      $0.items.isEmpty
    }
    let rerun = try refold("replay", run.folder, "--no-timings", features: [own])
    #expect(try rerun.lines.dropLast() == run.stock("replay", "--no-timings").lines.dropLast())
    #expect(try refold("bisect", run.folder, features: [own]).output.contains("agree up to step 6"))
    let other = Feature("f", initial: Basket()) { (basket: inout Basket, action: Action) in
      if case .reverse = action { return }
      Self.reduce(&basket, action)
    }
    #expect(
      try refold("bisect", run.folder, features: [other]).lines.first?.hasPrefix(
        "✗ divergence after step 4") == true)
  }

  @Test func pathsAndActionsAreCheckedAgainstTheLogsTypes() throws {
    #expect(
      try run.stock("blame", "items[id: 7].name", "--no-timings").lines.last
        == "2 of 6 actions changed items[id: 7].name")
    #expect(
      try run.stock("blame", "items[0].nmae").errors.contains(
        "Item has no 'nmae'; did you mean 'name'?"))
    #expect(
      try run.stock("replay", "--action", "revers").errors.contains("did you mean 'reverse'?"))
    #expect(
      try run.stock("bisect", "--where", #"action.to == "Chai" && !isEmpty"#).lines[0].contains(
        "at step 5"))
    #expect(
      try run.stock("bisect", "--invariant", "discount == true").errors.contains(
        "cannot compare a number with a Bool"))
  }

  @Test func bisectNeedsARuleToEarnATick() throws {
    #expect(try run.stock("bisect").lines.first == "no crash in 6 actions, and no rule to check")
    #expect(
      try run.stock("bisect", "--invariant", "discount < 9").lines.first
        == "✓ discount < 9 holds throughout 6 actions")
    #expect(
      try run.stock("bisect", "--invariant", "discount >= 0").lines.first
        == "✗ discount >= 0 violated at step 3 (line 6)")
    let second = try RecordedRun(from: Basket(), in: run.scratch, reduce: Self.reduce)
    second.run([.reverse])
    #expect(try !run.stock("bisect").output.contains("✓"))
    #expect(
      try run.stock("bisect", "--invariant", "discount >= 0").lines[0].hasPrefix(
        "✗ 1 log: discount >= 0 is violated at (no action)"))
  }

  @Test func recordedPutsTheAppsStatesToTheFeature() throws {
    let unrunnable = Feature("f", initial: Basket()) { (_: inout Basket, _: Action) in
      Issue.record("the reducer ran")
    }
    .property("count") { $0.items.count }
    .invariant("fairToReverse", whenSending: { if case .reverse = $0 { true } else { false } }) {
      $0.discount >= 0
    }
    .ignoring("window")
    let replay = try refold("replay", run.folder, "--recorded", features: [unrunnable]).output
    #expect(
      replay.contains("count: 1 → 2") && replay.contains("isEmpty: true → false")
        && !replay.contains("window"))
    let bisect = try refold("bisect", run.folder, "--recorded", features: [unrunnable])
    #expect(
      bisect.lines[0] == "✗ fairToReverse violated at step 4 (line 7)"
        && bisect.output.contains("Cause: step 3"))
  }

  @Test func theOtherCommandsNeedNoReducer() throws {
    let path = run.paths[0]
    #expect(try refold("state", path + "@1").output.contains(#"items: [Item(id: 7, name: "Tea")]"#))
    #expect(
      try refold("diff", path + "@4", path + "@5").output == "items[1].name: \"Tea\" → \"Chai\"\n")
    #expect(try refold("stats", path).lines[0].hasPrefix("6 actions as the app recorded"))
    #expect(try refold("report", path, "-o", "-").output.contains("Chai"))
    let debugged = try refold(
      "debug", path, input: "goto 5\nback 2\nprint discount\nstate\nskip 1\n")
    #expect(
      debugged.output.contains("\n-1\n")
        && debugged.errors.contains("this needs the reducer of 'f'"))
  }

  @Test func statesOfAnyFeatureAreCompared() throws {
    let files = try [2, 5].map {
      try run.scratch.write(
        refold("state", run.paths[0] + "@\($0)", "--format", "json").output, to: "\($0).json")
    }
    let expected = [
      "discount: 0 → -1", "items[0]: moved from [1]", #"items[1].name: "Tea" → "Chai""#,
    ]
    #expect(try refold("diff", files[0], files[1]).lines.sorted() == expected.sorted())
    #expect(try refold("diff", files[0], run.paths[0] + "@5").lines.sorted() == expected.sorted())
    let copy = try run.scratch.write(run.text, to: "copy.ndjson")
    #expect(
      try refold("diff", run.paths[0] + "@0", copy + "@1").lines.last == "isEmpty: true → false")
  }

  @Test func aStateFileOfAnotherBundledFeatureIsReadAsThat() throws {
    let files = try [0, 2].map {
      try run.scratch.write(
        refold("state", fixture("counter/taps.ndjson") + "@\($0)", "--format", "json").output,
        to: "\($0).json")
    }
    #expect(
      try refold("diff", files[0], files[1])
        == refold("diff", fixture("counter/taps.ndjson@0"), fixture("counter/taps.ndjson@2")))
  }

  @Test func jsonThatFitsNoFeatureIsComparedAsItStands() throws {
    let old = try run.scratch.write(#"{"a":[1,2],"b":null}"#, to: "old.json")
    let new = try run.scratch.write(#"{"a":[1,3],"c":true}"#, to: "new.json")
    #expect(
      try refold("diff", old, new)
        == Outcome(status: 1, output: "a[1]: 2 → 3\nc: added true\nb: removed nil\n"))
  }

  @Test(arguments: [["shrink", "-o", "-"], ["explore"], ["check"]])
  func aCommandThatNeedsTheReducerSaysHowToGetIt(command: [String]) throws {
    let outcome = try refold(arguments: command + [run.paths[0]])
    #expect(
      outcome.status == 2
        && (outcome.errors + outcome.output).contains("make an executable of your own"))
  }

  @Test func aBundledFeatureRunsOnlyOnItsOwnTypes() throws {
    let outcome = try refold(
      "replay", "-", input: run.text.replacing(#""feature":"f""#, with: #""feature":"app""#))
    #expect(outcome.lines.last?.hasPrefix("6 actions as the app recorded") == true)
  }

  @Test func aFeatureThatTheProgramLacksCanBePickedFromAFolder() throws {
    Recorder<Int, Int>(feature: "app", directory: URL(fileURLWithPath: run.folder)).record(1)
    #expect(
      try run.stock("replay", "--feature", "f").lines.last?.hasPrefix(
        "6 actions as the app recorded") == true)
  }

  @Test func aShrunkLogKeepsAStepWithNoAction() throws {
    let shrunk = try refold("shrink", run.folder, "-o", "-", features: [feature]).output
    #expect(shrunk.split(separator: "\n").count == 2 && !shrunk.contains("types"))
    #expect(
      try refold("bisect", "-", input: shrunk, features: [feature]).lines[0]
        == "✗ fair violated at step 1 (line 2)")
  }

  @Test(arguments: [
    (
      #""old":"Tea""#, #""old":"Tee""#, 4,
      #"10:\d+: error: this change does not fit the state, which has "Tea" there"#
    ),
    (
      "/items/1/name", "/items/2/name", 4,
      #"10:\d+: error: this change does not fit the state, which has no such place"#
    ),
    (#""value":"Chai""#, #""value":5"#, 4, #"10:\d+: error: this does not fit the type String"#),
    (#""op":"move""#, #""op":"mvoe""#, 3, #"8:\d+: error: 'mvoe' is no operation"#),
    (
      #"{"id":1,"kind""#, #"{"id":91,"kind""#, 0,
      #"1:\d+: error: the description of type 1 is missing"#
    ),
    (
      #"["discount",2]"#, #"["discount",0]"#, 0,
      #"1:\d+: error: the type Basket is described as holding itself"#
    ),
    (
      #"["discount",2]"#, #"["discount",99]"#, 0,
      #"1:\d+: error: the log has not described a type 99"#
    ),
  ])
  func anEditedRecordIsNamedAfterTheStepsBeforeIt(
    old: String, new: String, shownCount: Int, message: String
  ) throws {
    let outcome = try refold("replay", "-", input: run.text.replacing(old, with: new))
    #expect(outcome.status == 2 && outcome.lines.count { $0.hasPrefix("#") } == shownCount)
    #expect(try outcome.errors.contains(Regex("<stdin>:" + message)), "\(outcome.errors)")
  }

  @Test func changesThatAreMissingOrRepeatedAreAnError() throws {
    let lines = try run.text.split(separator: "\n")
    let without = try refold(
      "replay", "-", input: (lines[..<2] + lines[3...]).joined(separator: "\n"))
    #expect(without.errors.hasPrefix("<stdin>:4:1: error: the changes of seq 1 are missing"))
    let twice = try refold(
      "replay", "-", input: (lines[...2] + lines[2...]).joined(separator: "\n"))
    #expect(twice.errors.hasPrefix("<stdin>:4:1: error: these changes follow no action"))
    let skipping = try refold(
      "bisect", "-", "--skip-bad", "--invariant", "discount >= 0",
      input: (lines[..<2] + lines[3...]).joined(separator: "\n"))
    #expect(skipping.status == 0 && !skipping.output.contains("✓"))
  }

  @Test func keysMayBeInAnyOrder() throws {
    let sorted = try run.text.split(separator: "\n").map {
      try JSONValue(parsing: String($0)).sorted.description
    }
    #expect(try refold("replay", "-", input: sorted.joined(separator: "\n")) == run.stock("replay"))
  }

  @Test func aLogThatEndsInsideAnActionIsACrashUnlessItIsBeingWritten() throws {
    var live = Outcome(status: -1, output: "")
    let path = run.paths[0]
    var text = ""
    try run.recorder.reduce(&run.state, .reverse) { _, _ in
      (live, text) = (try refold("bisect", path), try contents(of: path))
    }
    #expect(live.status == 0 && live.output.contains("does not say what step 7 changed"))
    let dead = try refold("bisect", "-", input: text)
    #expect(dead.status == 1 && dead.lines[0] == "✗ crash at step 7 (line 13)")
    #expect(try refold("bisect", "-", input: text + #"{"seq":7,"nano"#).status == 0)
    #expect(
      try refold("bisect", "-", "--invariant", "discount < 9", input: text, features: [feature])
        .output.contains("never finished the action on line 13"))
  }
}

import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

/// States in headers, checkpoints and files are as diffs see them.
@MainActor
struct RecordedStateTests {
  struct Note: Codable, Equatable {
    private enum CodingKeys: String, CodingKey { case text }

    var text: String = ""
    var edits: Int = 0
  }

  enum Edit { case type(String) }

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private static func reduce(_ note: inout Note, _ edit: Edit) {
    guard case .type(let text) = edit else { return }
    note.text += text
    note.edits += 1
  }

  private let notes: Feature<Note, Edit> = Feature("notes", initial: Note(), reduce: Self.reduce)

  /// A log that starts from one state, takes one action, and has a checkpoint of another.
  private func log<State>(from start: State?, to end: State? = nil) -> URL {
    let recorder = Recorder<State, Edit>(
      feature: "notes", directory: scratch.url, startingFrom: start)
    recorder.record(.type("b"))
    if let end { recorder.checkpoint(end) }
    return recorder.fileURLs[0]
  }

  @Test func fieldsThatCodingKeysLeaveOutSurvive() throws {
    let url = log(from: Note(text: "a", edits: 5), to: Note(text: "ab", edits: 6))
    let replay = try notes.replay(url)
    #expect(replay.state == Note(text: "ab", edits: 6))
    #expect(replay.violations.isEmpty)
    let file = try refold("state", url.path, "--format", "json", features: [notes]).output
    #expect(file == #"{"$fields":{"text":"ab","edits":6}}"# + "\n")
    let path = try scratch.write(file, to: "state.json")
    #expect(try refold("diff", path, url.path, features: [notes]).output == "no differences\n")
  }

  @Test func aCheckpointSeesWhatCodingKeysLeaveOut() throws {
    let url = log(from: nil, to: Note(text: "b", edits: 9))
    #expect(try refold("replay", url.path, features: [notes]).output.contains("edits: 1 → 9"))
    #expect(try notes.ignoring("edits").replay(url).violations.isEmpty)
  }

  @Test func codableJSONIsPrintedWhereItLosesNothing() throws {
    let path = log(from: Note(text: "a")).path + "@0"
    #expect(
      try refold("state", path, "--format", "json", features: [notes]).output == #"{"text":"a"}"#
        + "\n")
  }

  struct Screen {
    var title: String = ""
    var onDone: () -> Int = { 42 }
    var sheet: Sheet? = Sheet()
    var rows: [Sheet] = []
    @Linked var count: Int = 0
  }

  struct Sheet {
    var isOpen: Bool = false
    var onClose: () -> Int = { 7 }
  }

  private let screens: Feature<Screen, Edit> = Feature("notes", initial: Screen()) {
    (_: inout Screen, _: Edit) in
  }

  @Test func aStartingStateKeepsWhatCannotBeRebuiltAndIsTheSame() throws {
    let start = Screen(title: "a", sheet: Sheet(isOpen: true))
    let replay = try screens.replay(log(from: start, to: start))
    #expect(replay.state.title == "a")
    #expect(replay.state.onDone() == 42)
    #expect(replay.state.sheet?.isOpen == true)
    #expect(replay.state.sheet?.onClose() == 7)
    #expect(replay.violations.isEmpty)
  }

  @Test func aPartThatDiffersAndCannotBeRebuiltIsNamed() throws {
    let withRow = try refold("replay", log(from: Screen(rows: [Sheet()])).path, features: [screens])
    #expect(withRow.status == 2)
    #expect(withRow.errors.contains("rows[0].onClose: this cannot be rebuilt"))
    let counted = try refold("replay", log(from: Screen(count: 3)).path, features: [screens])
    #expect(counted.errors.contains("count: this cannot be rebuilt"))
    #expect(counted.errors.contains("extension Linked: Recordable"))
  }

  @Test func randomStatesAreLaidOverEachOther() throws {
    struct State: Equatable { var first: Everything, second: Everything? }
    let layout = Layout.of(State.self, for: .recordingState)
    for seed in 0..<400 as Range<UInt64> {
      var random = SeededGenerator(seed: seed)
      var state = State(first: random.everything(), second: random.everything())
      let wanted = State(
        first: random.everything(), second: seed % 5 == 0 ? nil : random.everything())
      let form = RecordedForm(of: wanted, as: layout)
      guard !form.json.contains("***") else { continue }
      let document = try JSONDocument(form.markedJSON, fileName: "seed \(seed)")
      try withUnsafeMutablePointer(to: &state) {
        try RecordedState(document, of: layout.type, vocabulary: Vocabulary()).lay(
          over: Slot($0), isComplete: true)
      }
      try #require(state == wanted, "\(form.json)")
    }
  }

  @Test func anOlderAppsCheckpointIsNoDivergence() throws {
    enum Tab { case home, library }
    struct State { var tab = Tab.library, added = 1, shape: any Shape = Circle(radius: 1) }
    let feature = Feature("f", initial: State()) { (_: inout State, _: Edit) in }.renamed(
      "books", to: "library")
    let state =
      #"{"$fields":{"tab":"books","lost":2,"shape":{"$type":"Old.Circle","$value":{"radius":1.0}}}}"#
    let text = #"{"refold":2,"state":\#(state)} {"type":"a"} {"seq":1,"state":\#(state)}"#
    let outcome = try refold(
      "bisect", "-", input: text.replacing(#"{"type":"a"}"#, with: #"{"type":{"_0":"a"}}"#),
      features: [feature])
    #expect(outcome.status == 0)
    #expect(outcome.errors.contains("the state has no 'added'"))
    #expect(outcome.errors.contains("the key 'lost' is never read"))
  }

  @Test func aStateThatHasDroppedCodableReadsItsOldFilesAndCheckpoints() throws {
    enum Tab {
      case home
      case library(page: Int)
    }
    struct State { var tab = Tab.home, note: String? = "initial" }
    let feature = Feature("f", initial: State()) { (_: inout State, _: Edit) in }
    let text = """
      {"refold":1,"state":{"tab":{"library":{"page":2}}}}
      {"seq":1,"action":{"type":{"_0":"a"}}}
      {"seq":1,"state":{"tab":{"library":{"page":3}}}}
      """
    let outcome = try refold("replay", "-", input: text, features: [feature])
    #expect(outcome.output.contains("tab.library.page: 2 → 3"))
    #expect(!outcome.output.contains("initial"))
  }

  @Test func anActionThatCannotBeRecordedLeavesAMarkerAndAMessage() throws {
    let messages = Locked<[String]>([])
    let recorder = Recorder<Note, Sheet>(
      feature: "f", directory: scratch.url,
      options: .init(onFailure: { failure in messages.locked { $0.append("\(failure)") } }))
    recorder.record(Sheet())
    let advice =
      "as it is a closure, an address or a key path; add: extension"
    #expect(messages.locked { $0.first?.hasPrefix("'onClose' is not recorded, " + advice) } == true)
    let feature = Feature("f", initial: 0) { (_: inout Int, _: Sheet) in }
    let outcome = try refold("replay", recorder.fileURLs[0].path, features: [feature])
    #expect(outcome.errors.contains(":2:1: error: "))
    #expect(outcome.errors.contains("'onClose' cannot be rebuilt, " + advice))
  }
}

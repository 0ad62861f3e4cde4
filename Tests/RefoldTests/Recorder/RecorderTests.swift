import Foundation
import RefoldCLI
import RefoldRecorder
import RefoldTesting
import Testing

@MainActor
struct RecorderTests {
  struct Notes: Codable, Equatable {
    var texts: [String] = []
  }

  enum Action: Codable, Equatable {
    case add(String)
    case price(Decimal)
  }

  /// Collects a recorder's failures.
  final class Failures: @unchecked Sendable {
    var all: [String] = []
  }

  private let feature: Feature<Notes, Action> = Feature("notes", initial: Notes()) {
    state, action in
    if case .add(let text) = action { state.texts.append(text) }
  }
  private let scratch: Scratch
  private let failures: Failures = Failures()

  init() throws {
    scratch = try Scratch()
  }

  private func record(
    _ actions: [Action], configure: (inout Recorder<Notes, Action>.Options) -> Void
  ) -> [URL] {
    var options = Recorder<Notes, Action>.Options(onFailure: { [failures] in
      failures.all.append("\($0)")
    })
    configure(&options)
    let recorder = Recorder<Notes, Action>(
      feature: "notes", directory: scratch.url, options: options)
    var state = Notes()
    for action in actions {
      recorder.record(action, state: state)
      if case .add(let text) = action { state.texts.append(text) }
    }
    return recorder.fileURLs
  }

  @Test func writesAPrivateFileWithHeaderRecordsAndCheckpoints() throws {
    let urls = record([.add("a"), .add("b\n"), .add("c")]) {
      $0.checkpointsAutomatically = false
      $0.appVersion = "2.1"
      $0.checkpointInterval = 2
      $0.now = { Date(timeIntervalSinceReferenceDate: 820_573_200.05) }
    }
    #expect(
      try contents(of: urls[0].path).replacing(/"seed":\d+/, with: "\"seed\":0").replacing(
        /Z-\w{8}/, with: "Z"
      ).replacing(/,"typeOf":.*/, with: "}") == #"""
        {"refold":3,"feature":"notes","appVersion":"2.1","actions":"fields","session":"20270102T090000050Z"}
        {"seq":1,"time":"2027-01-02T09:00:00.050Z","seed":0,"action":{"add":"a"}}
        {"seq":2,"time":"2027-01-02T09:00:00.050Z","seed":0,"action":{"add":"b\n"}}
        {"seq":2,"state":{"$fields":{"texts":["a","b\n"]}}}
        {"seq":3,"time":"2027-01-02T09:00:00.050Z","seed":0,"action":{"add":"c"}}

        """#)
    #expect(FileStatus(of: urls[0].path)?.permissions == 0o600)
    #expect(try feature.replay(urls[0]).violations.isEmpty)
  }

  @Test func pastTheCapEachFileReplaysAlone() throws {
    let texts = (0..<20).map(String.init)
    let urls = record(texts.map(Action.add)) { $0.sizeCap = 600 }
    let replays = try urls.map(feature.replay)
    #expect(urls.count > 2 && urls.map(\.lastPathComponent) == scratch.names)
    #expect(replays.map(\.steps.count).reduce(0, +) == 20)
    #expect(replays.last?.state.texts == texts)
  }

  @Test func withNoStateToWriteTheCapStopsRecording() throws {
    let urls = record((0..<20).map { .add("\($0)") }) {
      $0.sizeCap = 1500
      $0.redact = .init(action: { $0 })
    }
    let replay = try feature.replay(urls[0])
    #expect(urls.count == 1 && replay.state.texts.first == "0" && replay.steps.count < 20)
    #expect(replay.warnings.last?.cause.contains("size cap") == true)
    #expect(failures.all == [RecorderFailure.sizeCapReached.description])
  }

  @Test(arguments: [false, true])
  func aRedactedValueIsInNoFile(redactsState: Bool) throws {
    let hide: (Notes) -> Notes = { Notes(texts: $0.texts.map { _ in "•" }) }
    let urls = record(Array(repeating: .add("hunter2"), count: 20)) {
      $0.checkpointInterval = 1
      $0.sizeCap = 800
      $0.redact = .init(action: { _ in .add("•") }, state: redactsState ? hide : nil)
    }
    for text in try urls.map({ try contents(of: $0.path) }) {
      #expect(!text.contains("hunter2") && text.contains(#""redacted":true"#))
      #expect(text.contains("$fields") == redactsState)
    }
  }

  @Test func anUnencodableActionLeavesAMarker() throws {
    let recorder = Recorder<Notes, Action>(
      feature: "notes", directory: scratch.url,
      options: .init(onFailure: { [failures] in failures.all.append("\($0)") })
    ) { try JSONEncoder().encode($0) }
    for action in [Action.add("a"), .price(.nan), .add("b")] { recorder.record(action) }
    let urls = recorder.fileURLs
    #expect(
      failures.all == [
        "an action could not be encoded (what it encodes as is not JSON, as happens for Decimal.nan)"
      ])
    let problem = thrown(LogProblem.self) { try feature.replay(urls[0]) }
    #expect(problem?.line == 3)
    #expect(problem?.cause.contains("could not encode") == true)
  }

  @Test func aFolderThatCannotBeMadeReachesTheCallback() throws {
    let blocked = URL(fileURLWithPath: try scratch.write("", to: "file"))
    let recorder = Recorder<Notes, Action>(
      feature: "notes", directory: blocked,
      options: .init(onFailure: { [failures] in failures.all.append("\($0)") }))
    recorder.record(.add("a"))
    #expect(failures.all.count == 1 && recorder.fileURLs.isEmpty)
  }

  @Test func aReplayGivesTheReducerTheSameContext() throws {
    struct Stamped: Equatable {
      var entries: [String] = []
    }
    @Sendable func reduce(_ state: inout Stamped, _: Action, _ context: ActionContext) {
      state.entries.append(
        "\(context.now.timeIntervalSinceReferenceDate) \(context.uuid()) \(context.uuid())")
    }
    let recorder = Recorder<Stamped, Action>(feature: "stamped", directory: scratch.url)
    var live = Stamped()
    for _ in 0..<20 { reduce(&live, .add(""), recorder.record(.add(""))) }
    #expect(
      try Feature("stamped", initial: Stamped(), reduce: reduce).replay(recorder.fileURLs[0]).state
        == live)
    #expect(Set(live.entries.flatMap { $0.split(separator: " ").dropFirst() }).count == 40)
  }

  @Test nonisolated func eightThreadsLoseAndInterleaveNothing() throws {
    let recorder = Recorder<Notes, [String: Int]>(feature: "notes", directory: scratch.url)
    let finished = DispatchSemaphore(value: 0)
    for thread in 0..<8 {
      Thread.detachNewThread {
        for number in 0..<10_000 { recorder.record(["\(thread)": number]) }
        finished.signal()
      }
    }
    for _ in 0..<8 { finished.wait() }
    // The reader refuses any gap or disorder in `seq`.
    let reading = read(try Data(contentsOf: recorder.fileURLs[0]), as: [String: Int].self)
    #expect(reading.error == nil && reading.actions.count == 80_000)
    for thread in 0..<8 {
      #expect(reading.actions.compactMap { $0["\(thread)"] } == Array(0..<10_000))
    }
  }

  enum Added: Codable, Equatable { case add(Int) }

  @Test(.startsPrograms, arguments: [1, 37, 410, 1999])
  nonisolated func aKilledProcessLeavesEveryActionWhoseCallReturned(after count: Int) throws {
    let returned = try runUntilKilled(["record", scratch.path], afterLines: count)
    let reading = read(try contents(of: scratch[scratch.names[0]]).utf8, as: Added.self)
    #expect(reading.error == nil)
    #expect(reading.actions.prefix(returned) == (1...returned).map(Added.add)[...])
  }

  @Test(.startsPrograms) nonisolated func aFullDiskReachesTheCallbackAndLeavesWholeRecords() throws
  {
    let outcome = try shell("faulty-app record . 4000", in: scratch.path)
    let reading = read(try contents(of: scratch[scratch.names[0]]).utf8, as: Added.self)
    #expect(outcome.status == 3)
    #expect(
      reading.actions.count == outcome.lines.count && reading.warnings.isEmpty
        && reading.error == nil)
  }

  @Test nonisolated func theCallbackMayRecord() throws {
    final class Holder: @unchecked Sendable { var recorder: Recorder<Int, Decimal>? }
    let holder = Holder()
    defer { holder.recorder = nil }
    holder.recorder = Recorder(
      feature: "f", directory: scratch.url,
      options: .init(onFailure: { _ in holder.recorder?.record(9) }),
      encode: { try JSONEncoder().encode([$0]).dropFirst().dropLast() })
    for action: Decimal in [1, .nan, 3] { holder.recorder?.record(action) }
    #expect(
      read(try contents(of: scratch[scratch.names[0]]).utf8, as: Decimal.self, skippingBad: true)
        .actions == [
          1, 9, 3,
        ])
  }
}

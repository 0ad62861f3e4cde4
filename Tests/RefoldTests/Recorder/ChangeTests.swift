import Foundation
import Observation
import RefoldEngine
import RefoldRecorder
import Testing

/// Which step the recorder lays each change to, for each way of calling it.
@MainActor
struct ChangeTests {
  struct Tally {
    var count: Int = 0
    var text: String = ""
  }

  private static func add(_ tally: inout Tally, _ amount: Int) {
    tally.count += amount
  }

  private func steps<State, Action>(of run: RecordedRun<State, Action>) throws -> [String] {
    try run.stock("replay", "--no-timings").lines.map { $0.replacing(/\ +\d\d:.*|^ +/, with: "") }
  }

  @Test func withRecordAloneTheLastChangesAreUnknown() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.add)
    run.send([1, 2])
    #expect(
      try steps(of: run).prefix(4) == [
        "#1 Int(1)", "└─ count: 0 → 1", "#2 Int(2)", "└─ changes unknown",
      ])
    #expect(try !run.stock("bisect", "--invariant", "count < 2").output.contains("✓"))
    #expect(
      try refold("state", run.paths[0] + "@2").errors.contains(
        "does not have the state after step 2; it has that of step 1"))
  }

  @Test func changesAfterActionsWithNoStateSayThatTheyIncludeThose() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.add)
    run.send([1])
    run.recorder.record(2)
    run.recorder.checkpoint(Tally(count: 3))
    run.recorder.checkpoint(Tally(count: 3))
    run.recorder.checkpoint(Tally(count: 4))
    #expect(
      try steps(of: run).prefix(7) == [
        "#1 Int(1)", "└─ changes unknown", "#2 Int(2)", "└─ count: 0 → 3",
        "! these include the unknown changes before",
        "#3 (no action)", "└─ count: 3 → 4",
      ])
  }

  @Test func aLogStartsFromTheFirstStateThatIsNotNil() throws {
    let run = try RecordedRun(from: Tally(count: 5), reduce: Self.add)
    run.recorder.record(0, state: nil)
    run.run([1])
    #expect(try steps(of: run) == ["#1 Int(1)", "└─ count: 5 → 6", "1 action as the app recorded"])
  }

  @Test func aPropertyIsPartOfAGivenStartAndCannotComeLater() throws {
    let (scratch, failures) = (try Scratch(), Locked<[String]>([]))
    var tally = Tally(count: 1)
    let recorder = Recorder<Tally, Int>(
      feature: "f", directory: scratch.url, startingFrom: tally,
      options: .init(onFailure: { failure in failures.locked { $0.append("\(failure)") } })
    ).property("isOdd") { $0.count % 2 == 1 }
    recorder.reduce(&tally, 1, with: Self.add)
    recorder.property("late") { $0.count }
    #expect(try refold("replay", scratch.path).output.contains("isOdd: true → false"))
    #expect(
      failures.locked { $0 } == [
        "the property 'late' cannot take effect: each is added once, before recording begins"
      ])
  }

  @Test func reduceReturnsOrThrowsWhatTheReducerDoes() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.add)
    #expect(
      run.recorder.reduce(&run.state, 1) { _, amount, context in
        (amount, context.now > .distantPast)
      } == (1, true))
    #expect(throws: CancellationError.self) {
      try run.recorder.reduce(&run.state, 2) { tally, _ in
        tally.count = 9
        throw CancellationError()
      }
    }
    #expect(try steps(of: run).suffix(2) == ["└─ count: 0 → 9", "2 actions as the app recorded"])
  }

  @Test func nestedCallsMarkBothStepsAndWithholdTheTick() throws {
    let run = try RecordedRun(from: Tally(), reduce: Self.add)
    run.recorder.reduce(&run.state, 1) { [recorder = run.recorder] tally, amount in
      tally.count += amount
      recorder.reduce(&tally, 2, with: Self.add)
    }
    run.run([3])
    #expect(try steps(of: run).filter { $0 == "! another action was under way" }.count == 2)
    #expect(
      try run.stock("bisect", "--invariant", "count < 9").lines[0]
        == "count < 9 holds throughout 3 actions, but:")
  }

  @Test nonisolated func callsOnOtherThreadsLeaveALogThatReads() async throws {
    let scratch = try Scratch()
    let recorder = Recorder<Tally, Int>(feature: "f", directory: scratch.url)
    DispatchQueue.concurrentPerform(iterations: 4) { _ in
      var own = Tally()
      for _ in 0..<200 { recorder.reduce(&own, 1) { $0.count += $1 } }
    }
    let outcome = try await MainActor.run { try refold("replay", scratch.path, "--action", "Int") }
    #expect(outcome.status == 0 && outcome.lines.count { $0.hasPrefix("#") } == 800)
  }

  @Test func aHandlerMaySendAnActionWhileReduceHoldsTheState() async throws {
    @MainActor final class Store {
      final class Cache { var size: Int = 0 }
      var state: (count: Int, cache: Cache) = (0, Cache())
      var recorder: Recorder<(count: Int, cache: Cache), Int>?

      func send(_ amount: Int) {
        recorder?.reduce(&state, amount) { $0.count += $1 }
      }
    }
    let (scratch, store) = (try Scratch(), Store())
    await withCheckedContinuation { told in
      store.recorder = Recorder(
        feature: "f", directory: scratch.url,
        options: .init(onFailure: { _ in
          MainActor.assumeIsolated { store.send(10) }
          told.resume()
        }))
      store.send(1)
    }
    store.recorder = nil
    #expect(store.state.count == 11)
  }

  @Test func changesStopPastTheLargestState() throws {
    let run = try RecordedRun(from: Tally()) { (tally: inout Tally, size: Int) in
      tally.text += String(repeating: "a", count: size)
    }
    run.send([1, 17 << 20, 1, 1])
    #expect(
      run.failures.count == 1
        && run.failures[0].contains("larger than 16 MiB; unrecordedPaths can leave out 'text'"))
    let outcome = try run.stock("replay")
    #expect(
      outcome.errors.contains("no changes from here on")
        && outcome.output.contains("what 3 steps, from step 2 on, changed"))
    #expect(try run.text.utf8.count < 10_000)
  }

  @Test func learningASecretIsNoStep() throws {
    enum Action { case passwordChanged(String) }
    let run = try RecordedRun(from: Tally(text: "hunter2222")) { (tally: inout Tally, _: Action) in
      tally.count += 1
    }
    run.run([.passwordChanged("other"), .passwordChanged("hunter2222"), .passwordChanged("third")])
    #expect(try !run.text.contains("/text"))
    #expect(try !run.text.contains("noAction"))
  }

  enum Movies { struct Load {} }
  enum People { struct Load {} }

  @Test(arguments: [false, true])
  func anActionsNameDoesNotDependOnTheOnesBefore(isReversed: Bool) throws {
    let run = try RecordedRun(from: Tally()) { (_: inout Tally, _: Any) in }
    let actions: [Any] = [Movies.Load(), People.Load()]
    run.run(isReversed ? actions.reversed() : actions)
    let found = try run.stock("bisect", "--where", #"action == "ChangeTests.Movies.Load""#)
    #expect(found.lines[0].contains("at step \(isReversed ? 2 : 1)"))
  }

  @Test(arguments: [[], ["cache"]])
  func blameDoesNotClearAPartThatIsNotRecorded(leftOut: [String]) throws {
    final class Cache { var size: Int = 0 }
    func resize(_ state: inout (cache: Cache, count: Int), to size: Int) { state.cache.size = size }
    let run = try RecordedRun(from: (cache: Cache(), count: 0), reduce: resize) {
      $0.unrecordedPaths = leftOut
    }
    run.run([1])
    #expect(try run.stock("blame", "cache").output == "the log does not say what changed cache\n")
    #expect(try run.stock("blame", "count").output == "none of 1 action changed count\n")
  }

  @Test func anActionInAFormatOfTheAppsOwnIsShownAsItStands() throws {
    let scratch = try Scratch()
    var tally = Tally()
    let recorder = Recorder<Tally, Int>(feature: "f", directory: scratch.url) {
      Data(#"{"type":"add","payload":\#($0)}"#.utf8)
    }
    recorder.reduce(&tally, 4, with: Self.add)
    #expect(
      try refold("replay", scratch.path, "--where", "action == .add").output.hasPrefix("#1 add(4) ")
    )
  }

  @available(macOS 14, iOS 17, *)
  @Observable @MainActor
  final class Playlist {
    var songs: [String] = []
    @ObservationIgnored private let recorder: Recorder<Playlist, String>

    init(logs: URL) {
      recorder = Recorder(feature: "playlist", directory: logs)
    }

    func add(_ song: String) {
      recorder.record(#function, state: self)
      defer { recorder.checkpoint(self) }
      songs.append(song)
    }
  }

  @available(macOS 14, iOS 17, *)
  @Test func aModelWithMethodsRecordsTheirNames() throws {
    let scratch = try Scratch()
    let playlist = Playlist(logs: scratch.url)
    playlist.add("One")
    playlist.songs = []
    playlist.add("Two")
    let outcome = try refold("replay", scratch.path, "--no-timings")
    #expect(
      outcome.lines.filter { $0.hasPrefix("#") }.map { $0.replacing(/\ +\d\d:.*/, with: "") } == [
        "#1 add(_:)", "#2 (no action)", "#3 add(_:)",
      ])
    #expect(!outcome.output.contains("recorder"))
  }
}

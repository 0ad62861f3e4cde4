import Foundation
import Observation
import RefoldEngine
import RefoldRecorder
import Testing

/// Which parts of a state the recorder reads, and what it says of the rest.
@MainActor
struct UnrecordedTests {
  final class Plain { var count: Int = 7 }
  final class Constant { let count: Int = 7 }
  class Marked: SafeToRecord { var count: Int = 7 }
  final class MarkedChild: Marked { var more: Int = 8 }
  class Base { let count: Int = 7 }
  final class MutableChild: Base { var more: Int = 8 }
  actor Service { var count: Int = 7 }

  struct CopyOnWrite {
    final class Storage { var count: Int = 7 }
    var storage: Storage = Storage()
  }

  struct Sharing { let storage: CopyOnWrite.Storage = CopyOnWrite.Storage() }

  /// Shaped like a SwiftData model.
  final class Persistent: SafeToRecord {
    // swift-format-ignore: AlwaysUseLowerCamelCase
    private let `_$backingData`: AnyObject = Plain()
  }

  final class Mirrored: CustomReflectable {
    var count: Int = 7
    var customMirror: Mirror { Mirror(self, children: ["count": count]) }
  }

  struct Holder<Part> { var part: Part, other: Int = 1 }

  /// What the log has for a part, and what `onFailure` is told.
  private nonisolated static func record<Part>(
    _ part: Part, configure: (inout Recorder<Holder<Part>, Int>.Options) -> Void = { _ in }
  ) throws -> (json: String, failures: [String]) {
    let run = try RecordedRun(
      from: Holder(part: part), reduce: { (_, _: Int) in }, configure: configure)
    run.send([1, 2, 3])
    let header = try parsed(String(run.text.prefix { $0 != "\n" }))
    let json = header["state"]?["$fields"]?["part"]?.description ?? ""
    return (json.replacing("RefoldTests.UnrecordedTests.", with: ""), run.failures)
  }

  @Test func objectsThatAreSafeToReadAreEntered() throws {
    let results = try [
      Self.record(Constant()), Self.record(Marked()), Self.record(CopyOnWrite()),
      Self.record(MarkedChild()),
    ]
    #expect(results.allSatisfy { $0.json.contains(#""count":7"#) && $0.failures.isEmpty })
  }

  @Test func anyOtherIsItsTypesName() throws {
    #expect(try Self.record(Plain()).json == #"{"$unrecorded":"Plain"}"#)
    #expect(try Self.record([Plain()]).json == #"[{"$unrecorded":"Plain"}]"#)
    #expect(
      try Self.record(Sharing()).json == #"{"storage":{"$unrecorded":"CopyOnWrite.Storage"}}"#)
    #expect(try Self.record(Service()).json == #"{"$unrecorded":"Service"}"#)
    #expect(try Self.record(Mirrored()).json == #"{"$unrecorded":"Mirrored"}"#)
    #expect(try Self.record(Persistent()).json == #"{"$unrecorded":"Persistent"}"#)
    #expect(
      try Self.record(MutableChild() as Base).json.contains(#"{"$unrecorded":"MutableChild"}"#))
    #expect(try Self.record(Plain() as Any).json.contains(#"{"$unrecorded":"Plain"}"#))
    #expect(try Self.record("a".startIndex).json == #"{"$unrecorded":"Swift.String.Index"}"#)
  }

  @Test func itsPathIsToldOnceWithTheLineToAdd() throws {
    #expect(
      try Self.record([Plain(), Plain()]).failures == [
        "'part[*]' is not recorded, as it is an object that another thread may be changing; if only the thread that "
          + "records changes it, add: extension UnrecordedTests.Plain: SafeToRecord {}"
      ])
  }

  @available(macOS 14, iOS 17, *)
  @Observable final class Model: @unchecked Sendable { var count: Int = 7 }

  @available(macOS 14, iOS 17, *)
  @Test func anObservableModelIsReadOnlyOnTheMainThread() async throws {
    #expect(try Self.record(Model()).json == #"{"count":7}"#)
    #expect(
      try await Task.detached { try Self.record(Model()).json }.value == #"{"$unrecorded":"Model"}"#
    )
  }

  @Test func theStateItselfIsEnteredAndKnownAgain() throws {
    final class Root {
      var count: Int = 7
      let lock: NSLock = NSLock()
      weak var itself: Root?
    }
    let run = try RecordedRun(from: Root()) { (_: inout Root, _: Int) in }
    run.send([1])
    #expect(try run.text.contains(#""count":7"#))
    #expect(run.failures.count == 1 && run.failures[0].hasPrefix("'lock' is not recorded"))
  }

  @Test func noObjectsDescriptionIsWritten() throws {
    final class Chatty: CustomStringConvertible, Sendable { var description: String { "CANARY" } }
    struct Failure: Error { let cause: Chatty }
    let parts: [Any] = [
      NSAttributedString(string: "CANARY"), Failure(cause: Chatty()) as any Error,
      NSError(domain: "d", code: 1, userInfo: ["object": Chatty()]) as any Error,
    ]
    #expect(try !Self.record(parts).json.contains("CANARY"))
  }

  @Test func aListedPathIsLeftOutAndAMisspeltOneIsReported() throws {
    let rows = [Holder(part: "CANARY")]
    let result = try Self.record(rows) { $0.unrecordedPaths = ["part[*].part", "part[*].prat"] }
    #expect(result.json == #"[{"part":{"$unrecorded":"Swift.String"},"other":1}]"#)
    #expect(
      result.failures == ["unrecordedPaths cannot take effect: the state has no 'part[*].prat'"])
  }

  @Test func aVerdictNamesItAndGivesNoTickUntilItIsIgnored() throws {
    let reduce: @Sendable (inout Holder<Plain>, Int) -> Void = { $0.part.count += $1 }
    let run = try RecordedRun(from: Holder(part: Plain(), other: 5), reduce: reduce)
    run.send([1, 2])
    let feature = Feature("f", initial: Holder(part: Plain()), reduce: reduce)
    let outcome = try refold("bisect", run.folder, features: [feature])
    #expect(outcome.status == 0 && outcome.lines.first == "no violation in 2 actions, but:")
    #expect(outcome.output.ranges(of: "say nothing of part, as it is an object").count == 1)
    #expect(outcome.output.contains("add: extension UnrecordedTests.Plain: SafeToRecord {}"))
    #expect(try feature.replay(run.recorder.fileURLs[0]).state.other == 5)
    #expect(
      try refold("bisect", run.folder, features: [feature.ignoring("part")]).output.hasPrefix("✓"))
  }

  @Test func valuesOutOfSightAreABlindSpotOfDiffs() throws {
    #expect(try Captured(Holder(part: Persistent())).blindSpots == ["part"])
  }

  @Test func aLargeStateIsNotWrittenAndItsLargestFieldIsNamed() throws {
    let photos = Array(repeating: Data(count: 3_000_000), count: 10)
    let run = try RecordedRun(from: Holder(part: photos)) { (_, _: Int) in }
    run.send(Array(1...20))
    #expect(try run.text.utf8.count < 5000)
    #expect(run.failures.count == 1)
    #expect(run.failures[0].contains("larger than 16 MiB; unrecordedPaths can leave out 'part'"))
  }

  @Test func anActionKeepsItsNameAndTheRestOfIt() throws {
    enum Action { case attach(name: String, bytes: Data, service: Service) }
    let run = try RecordedRun(from: 0) { (_, _: Action) in }
    run.send([.attach(name: "a", bytes: Data(count: 20 << 20), service: Service())])
    #expect(
      try run.text.contains(
        #"{"attach":{"name":"a","bytes":{"$unrecorded":"Foundation.Data"},"service":{"$unrecorded":"#
      ))
    #expect(run.failures.count == 2)
  }

  @Test func noObjectIsKeptAlive() throws {
    let run = try RecordedRun(from: [Any]()) { (parts: inout [Any], _: Marked) in parts = [] }
    weak var first: Marked?
    weak var second: Plain?
    do {
      let (marked, plain) = (Marked(), Plain())
      (first, second) = (marked, plain)
      run.state = [marked, plain, { _ = plain }]
      run.send([marked])
    }
    #expect(first == nil && second == nil)
  }

  /// Only the thread sanitizer is sure to see this fail.
  @Test nonisolated func aStateIsRecordedWhileOtherThreadsChangeItsServices() throws {
    final class Cache: Hashable, Identifiable, @unchecked Sendable {
      var items: [Int: String] = [:]
      static func == (a: Cache, b: Cache) -> Bool { a === b }
      func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
    }
    let (caches, shared) = ([Cache(), Cache()], Constant())
    let state: [Any] = [
      caches, Set(caches), Holder(part: caches[0]), [1: shared, 2: shared],
      Result<Cache, any Error>.success(caches[1]),
    ]
    let run = try RecordedRun(from: state, reduce: { (_, _: Int) in })
    let started = SystemThread.runAndWait {
      for number in 0..<20_000 {
        caches[number % 2].items[number % 500] = "a text on the heap, \(number)"
      }
    } meanwhile: {
      run.send(Array(0..<50))
    }
    #expect(started == 1)
    #expect(read(try run.text.utf8, as: Int.self).actions == Array(0..<50))
  }
}

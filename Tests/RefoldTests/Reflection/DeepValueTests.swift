import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

/// Values that nest further than the 512 KB stack of an Apple thread would allow.
struct DeepValueTests {
  private indirect enum Chain: Decodable {
    case end
    case link(Chain)
    case holding(Witness)

    init(length: Int, to last: Chain = .end) {
      self = (0..<length).reduce(last) { chain, _ in .link(chain) }
    }
  }

  /// Notes each thread that calls the app's code.
  private struct Witness: Decodable {
    struct Recorded: Recordable, Decodable {
      var recordedValue: Int { Witness.note("recordedValue") }
      static func rebuilt(from _: Int) -> Self { Self() }
    }

    struct Mirrored: CustomReflectable, Decodable {
      var customMirror: Mirror { Mirror(self, children: ["count": Witness.note("mirror")]) }
    }

    struct Row: Identifiable, Decodable {
      var number: Int
      var id: Int { number + Witness.note("id") }
    }

    static let calls: Locked<[String: Set<pthread_t>]> = Locked([:])

    var recorded: Recorded = Recorded()
    var mirrored: Mirrored = Mirrored()
    var rows: [Row]

    static func note(_ call: String) -> Int {
      calls.locked { _ = $0[call, default: []].insert(pthread_self()) }
      return 0
    }
  }

  private func onSmallStack<Output>(_ body: () throws -> Output) throws -> Output {
    var outcome: Result<Output, any Error>?
    SystemThread.runAndWait(stackSize: 512 << 10) { outcome = Result(catching: body) }
    return try #require(outcome).get()
  }

  @Test(arguments: [("[", "]"), (#"{"a":"#, "}")])
  func jsonIsReadToItsLimit(opening: String, closing: String) throws {
    let text = String(repeating: opening, count: 512) + "1" + String(repeating: closing, count: 512)
    #expect(try onSmallStack { try parsed(text).description } == text)
    #expect(try onSmallStack { try JSONDocument(text, fileName: "").compact } == text)
    let problem = thrown(LogProblem.self) { try onSmallStack { try parsed("[\(text)]") } }
    #expect(problem?.cause == "nested deeper than the limit of 512")
  }

  @Test(arguments: [false, true])
  func anActionIsDecodedToItsLimit(ignoringConformance: Bool) throws {
    let record =
      String(repeating: #"{"link":{"_0":"#, count: 250) + #"{"end":{}}"#
      + String(repeating: "}}", count: 250)
    let reading = try onSmallStack {
      read(record.utf8, as: Chain.self, ignoringConformance: ignoringConformance)
    }
    #expect(reading.error == nil)
    #expect(reading.actions.map { recorded($0).json } == [recorded(Chain(length: 250)).json])
  }

  @Test(arguments: [(390, 0), (1500, 1)])
  func recordingOneNeverCrashesTheApp(length: Int, failureCount: Int) throws {
    let chain = Chain(length: length)
    let run = try RecordedRun(from: chain) { (_: inout Chain, _: Chain) in }
    try onSmallStack { run.send([chain, chain]) }
    #expect(run.failures.count == failureCount)
    let actions = try onSmallStack { try read(run.text.utf8, as: Chain.self).actions }
    #expect(actions.count == (failureCount == 0 ? 2 : 0))
  }

  @Test func theAppsCodeStaysOnTheCallingThread() throws {
    let chains = [[1, 2], [2, 1]].map {
      Chain(length: 1500, to: .holding(Witness(rows: $0.map(Witness.Row.init))))
    }
    let (found, caller) = try onSmallStack {
      (try changes(from: chains[0], to: chains[1]), pthread_self())
    }
    #expect(found.count == 1)
    #expect(
      Witness.calls.locked { $0 } == [
        "recordedValue": [caller], "mirror": [caller], "id": [caller],
      ])
  }
}

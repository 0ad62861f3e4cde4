import Foundation
import RefoldEngine
import Testing

#if canImport(Combine)
  import Combine
#endif

/// The types that come from C, Objective-C and Combine.
struct ImportedTypeTests {
  #if canImport(ObjectiveC)
    @objc enum Mode: Int32 {
      case idle = 1
      case busy = 7
    }
  #elseif compiler(>=6.3)
    typealias Mode = CMode
  #endif

  #if canImport(ObjectiveC) || compiler(>=6.3)
    @Test func anEnumWithCsLayoutGoesByItsRawValue() throws {
      let form = recorded([Mode.busy])
      #expect(form.obstacles == [] && form.json == #"[{"value":7}]"#)
      #expect(readByFields(form.json, as: [Mode].self).actions == [[.busy]])
      #expect(
        readByFields(#"[{"value":2}]"#, as: [Mode].self).error?.contains("not a valid") == true)
      #expect(try changes(from: Mode.idle, to: Mode.busy) == ["value: 1 → 7"])
    }
  #endif

  @Test func bitFieldsAreShownAndRebuilt() throws {
    var header = tcphdr()
    header.th_off = 5
    // Some compilers list the anonymous union that holds the bits, which lengthens the path.
    let found = try changes(from: tcphdr(), to: header)
    #expect(found.count == 1 && found[0].hasSuffix("$byte12: 0 → 80"))
    #expect(readByFields(recorded(header).json, as: tcphdr.self).actions.first?.th_off == 5)
  }

  @Test func aLogWithoutACStructsUnlistedBytesOpens() {
    let older = recorded(tcphdr()).json.replacing(#","$byte12":0"#, with: "")
    #expect(!older.contains("$byte12"))
    #expect(readByFields(older, as: tcphdr.self).actions.first?.th_off == 0)
  }

  @Test func aUnionIsShownAndRebuilt() throws {
    #expect(try changes(from: in6addr_any, to: in6addr_loopback).count == 1)
    let rebuilt = readByFields(recorded(in6addr_loopback).json, as: in6_addr.self).actions
    #expect(try changes(from: rebuilt, to: [in6addr_loopback]) == [])
  }

  @Test func aUnionThatMayHoldAnAddressIsNeverRebuilt() throws {
    #expect(
      try changes(from: sigval(), to: sigval(sival_ptr: .init(bitPattern: 8))) == ["$byte0: 0 → 8"])
    #expect(recorded(sigval()).obstacles.map(\.path) == ["$byte0"])
    #expect(readByFields(#"{"$byte0":8}"#, as: sigval.self).error?.contains("an address") == true)
  }

  @Test func whatMayBePaddingIsABlindSpot() throws {
    #expect(try Captured([tm()]).blindSpots == ["[*]"])
    #expect(try !Captured(tm()).json.contains("$byte"))
  }

  /// Foundation describes `timeval` too.
  @Test func aCStructInsideAnyIsRebuilt() {
    let form = recorded([timespec(tv_sec: 1, tv_nsec: 2), timeval(tv_sec: 3, tv_usec: 4)] as [Any])
    let reading = readByFields(form.json, as: [Any].self)
    #expect(reading.error == nil)
    #expect((reading.actions.first?.first as? timespec)?.tv_nsec == 2)
    #expect((reading.actions.first?.last as? timeval)?.tv_sec == 3)
  }

  @Test func theLoaderIsAskedOnceForEachModule() {
    var askedCount = 0
    var modules = SystemModules { type in
      askedCount += 1
      return type == Int.self ? "/usr/lib/swift/libswiftCore.dylib" : "/Apps/Shop"
    }
    let types: [Any.Type] = [Int.self, Scratch.self, [Scratch].self, Self.self, Outcome.self]
    #expect(types.map { modules.declare($0) } == [true, false, true, false, false])
    #expect(askedCount == 2)
  }

  private final class Settings {
    @Published var volume: Int = 1

    func observe() { _ = $volume }
  }

  @Test @MainActor func aPublishedPropertyIsItsValueWhetherOrNotItIsObserved() throws {
    let settings = Settings()
    #expect(try changes(in: settings, by: settings.observe) == [])
    #expect(try changes(in: settings) { settings.volume = 2 } == ["volume: 1 → 2"])

    let run = try RecordedRun(
      from: settings,
      reduce: { (settings: inout Settings, turn: Turn) in settings.volume += turn.steps })
    run.send([Turn(steps: 1), Turn(steps: 2), Turn(steps: 3)])
    let feature = Feature("f", initial: Settings()) { (settings: inout Settings, turn: Turn) in
      settings.volume += turn.steps
    }
    let replay = try feature.replay(run.recorder.fileURLs[0])
    #expect(replay.state.volume == 8 && replay.violations.isEmpty && replay.caveats == [])
  }

  private struct Turn { var steps: Int }
}

#if !canImport(ObjectiveC) && compiler(>=6.3)
  /// Is laid out and described as an `@objc` enum is.
  @c enum CMode: Int32 {
    case idle = 1
    case busy = 7
  }
#endif

#if !canImport(Combine)
  /// Stands in for Combine's, and changes its storage as that does.
  @propertyWrapper
  private struct Published<Value>: ObservedWrapper {
    private final class Subject {
      let lock: NSLock = NSLock()
      var value: Value
      init(_ value: Value) { self.value = value }
    }

    private enum Storage {
      case value(Value)
      case publisher(Subject)
    }

    private var storage: Storage

    init(initialValue: Value) { storage = .value(initialValue) }
    init(wrappedValue: Value) { self.init(initialValue: wrappedValue) }

    var currentValue: Value {
      get { wrappedValue }
      set { wrappedValue = newValue }
    }

    var wrappedValue: Value {
      get {
        switch storage {
        case .value(let value): value
        case .publisher(let subject): subject.value
        }
      }
      set {
        if case .publisher(let subject) = storage {
          subject.value = newValue
        } else {
          storage = .value(newValue)
        }
      }
    }

    var projectedValue: Void { mutating get { storage = .publisher(Subject(wrappedValue)) } }
  }
#endif

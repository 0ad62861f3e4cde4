import Foundation
import RefoldEngine
import Testing

private let liveCount: Locked<Int> = Locked(0)

/// What cannot be recorded, and what no log can make.
struct RefusalTests {
  struct Handler { var run: () -> Void }
  struct Upload { var handlers: [String: Handler] }
  final class Plain: Shape, Sendable { let size: Int = 1 }
  final class Vouched: Shape, Recordable, Sendable { let size: Int = 1 }
  struct Holder: Shape { let object: Plain }

  final class Guarded {
    let lock: NSLock = NSLock()
    var secret: Int = 4711
  }

  final class Loop { var next: [Loop] = [] }
  final class Child { weak var owner: Plain? }

  struct Row: Identifiable {
    var id: Int
    var position: Int
  }

  enum Action {
    case upload(Upload)
    case maybe(Handler?)
    case pointer(UnsafeRawPointer)
    case sort(KeyPath<Row, Int>)
    case guarded(Guarded)
    case shape(any Shape)
    case anything(Any)
    case rows(RowsByID<Int, Row>)
    case stack(ScreenStack<Int>)
    case tabs(KeyedList<String, Int>)
    case queue(UniqueList<Int>)
    case range(Range<Double>)
    case indices(IndexSet)
    case letter(Character)
    case flag(Bool)
    case loop(Loop)
    case child(Child)
    case failure(any Error)
  }

  private func obstacle(in action: Action) -> String? {
    recorded(action).obstacles.first.map { "\($0.path) \($0.typeName) \($0.cause)" }
  }

  @Test func whatCannotBeRebuiltIsNamedWithTheTypeToMend() {
    let upload = Action.upload(Upload(handlers: ["a secret": Handler {}]))
    #expect(obstacle(in: upload) == "upload.handlers[*].run RefusalTests.Handler closure")
    #expect(obstacle(in: .sort(\.id)) == "sort RefusalTests.Action closure")
    #expect(
      obstacle(in: .shape(Holder(object: Plain())))
        == "shape.object RefusalTests.Plain objectInExistential")
    #expect(
      obstacle(in: .rows(RowsByID([Row(id: 1, position: 2)], id: \.position)))
        == "rows RowsByID otherIDs")
    #expect(obstacle(in: .stack(ScreenStack([1]))) == "stack ScreenStack otherIDs")
    let (child, owner) = (Child(), Plain())
    child.owner = owner
    withExtendedLifetime(owner) {
      #expect(obstacle(in: .child(child)) == "child.owner RefusalTests.Child uncountedReference")
    }
    for action in [
      Action.maybe(nil), .shape(Vouched()), .rows(RowsByID([Row(id: 1, position: 2)])),
      .child(Child()),
    ] {
      #expect(obstacle(in: action) == nil)
      #expect(readByFields(recorded(action).json, as: Action.self).error == nil)
    }
  }

  @Test func nothingIsReadInsideALock() {
    #expect(
      recorded(Action.guarded(Guarded())).json
        == #"{"guarded":{"$unrecorded":"RefoldTests.RefusalTests.Guarded"}}"#)
    #expect(obstacle(in: .guarded(Guarded())) == "guarded RefusalTests.Guarded lock")
  }

  @Test(arguments: [
    (
      #"{"pointer":4096}"#,
      "log:2:22: error: pointer: this cannot be rebuilt, as it is a closure, an address"
    ),
    (
      #"{"maybe":{"run":"$opaque"}}"#,
      "maybe.run: this cannot be rebuilt, as it is a closure, an address or a key path; add: extension RefusalTests.Handler: Recordable {"
    ),
    (#"{"guarded":{"secret":1}}"#, "guarded by a lock"),
    (#"{"flag":2}"#, "flag: expected true or false, found a number"),
    (#"{"letter":"ab"}"#, #""ab" is not one character"#),
    (#"{"range":{"lowerBound":2,"upperBound":1}}"#, "range: this is not a valid Range<Double>"),
    (#"{"range":{"lowerBound":"nan","upperBound":1}}"#, "not a valid Range<Double>"),
    (#"{"indices":[-1]}"#, "not a valid IndexSet"),
    (#"{"tabs":[["a",1],["a",2]]}"#, "tabs: two of these have the same key"),
    (#"{"queue":[1,1]}"#, "queue: two of these have the same"),
    (
      #"{"rows":[{"id":1,"position":1},{"id":1,"position":2}]}"#, "rows: two of these have the same"
    ),
    (#"{"stack":{"$ownIDs":[[7,1]]}}"#, "would be rebuilt with other ids"),
    (
      #"{"loop":{"$id":"a","$value":{"next":[{"$ref":"a"}]}}}"#,
      "loop.next[0]: this cannot be rebuilt, as it is in a cycle"
    ),
    (#"{"loop":{"$ref":"nowhere"}}"#, "no object has the"),
    (
      #"{"loop":{"$type":"RefoldTests.RefusalTests.Plain","$value":{"size":1}}}"#,
      "cannot be a Loop"
    ),
    (#"{"shape":{"$type":"Swift.Int","$value":1}}"#, "'Swift.Int' cannot be a Shape"),
    (#"{"shape":{"$type":"App.Square","$value":{}}}"#, "this program has no type 'App.Square'"),
    (
      #"{"shape":{"$type":"RefoldTests.Sized<Swift.String>","$value":{"size":"a"}}}"#, "has no type"
    ),
    (
      #"{"shape":{"$type":"RefoldTests.RefusalTests.Plain","$value":{"size":1}}}"#,
      "an object inside an existential"
    ),
    (#"{"shape":{"Holder":{"object":{"size":1}}}}"#, "an object inside an existential"),
    (#"{"anything":{"$type":"Swift.UnsafeRawPointer","$value":{"rawValue":1}}}"#, "an address"),
    (
      #"{"anything":{"$type":"Swift.String.Index","$value":{"rawBits":1}}}"#,
      "private to its library"
    ),
    (#"{"anything":{"$type":"Swift.Never","$value":"x"}}"#, "Never has no case 'x'"),
  ])
  func aLogCannotBuild(record: String, message: String) {
    #expect(readByFields(record, as: Action.self).error?.contains(message) == true)
  }

  @Test func aTypeMayBeInAModuleOfAnotherName() {
    let reading = readByFields(
      #"{"$type":"OldApp.Sized<Swift.Int8>","$value":{"size":3}}"#, as: (any Shape).self)
    #expect(reading.actions.first as? Sized<Int8> == Sized(size: 3))
  }

  @Test(arguments: [
    #"{"Circle":{"radius":2}}"#, #"{"type":"CIRCLE","radius":2}"#,
    #"{"type":"Circle","payload":2}"#,
  ])
  func aProtocolsActionsCanBeTyped(record: String) {
    #expect(read(record.utf8, as: (any Shape).self).actions.first as? Circle == Circle(radius: 2))
  }

  @Test func anErrorThatCannotBeRebuiltGetsAStandIn() throws {
    struct Timeout: LocalizedError {
      var retry: @Sendable () -> Void = {}
      var errorDescription: String? { "It took too long." }
    }
    let original: any Error = Timeout()
    let form = recorded(Action.failure(original))
    let reading = readByFields(form.json, as: Action.self)
    guard case .failure(let error) = try #require(reading.actions.first) else { throw original }
    #expect(form.obstacles == [])
    #expect(error.localizedDescription == "It took too long.")
    #expect("\(error)" == "\(original)")
    #expect(error._code == original._code)
    #expect(error._domain.hasSuffix("Timeout"))
    #expect(reading.warnings.first?.contains("Timeout is replayed as a stand-in") == true)
    #expect(recorded(Action.failure(error)).json == form.json)
  }

  final class Counted: Recordable {
    init() { liveCount.locked { $0 += 1 } }
    deinit { liveCount.locked { $0 -= 1 } }

    var recordedValue: Int { 0 }
    static func rebuilt(from value: Int) -> Counted { Counted() }
  }

  final class Owner {
    var first: [Counted] = []
    var last: Int = 0

    deinit { precondition(last == 1, "a half-made object was destroyed") }
  }

  @Test func aFailureHalfWayLeaksNothing() {
    let record = #"{"next":{"_0":{"first":[0,0],"last":"x"},"_1":"end"}}"#
    indirect enum Chain {
      case end
      case next(Owner, Chain)
    }
    let whole = #"{"first":[0,0],"last":1}"#
    for text in [record, #"{"next":{"_0":\#(whole),"_1":{"next":{"_0":{"first":[0,"x"]}}}}}"#] {
      #expect(readByFields(text, as: Chain.self).error != nil)
      #expect(liveCount.locked { $0 } == 0)
    }
  }
}

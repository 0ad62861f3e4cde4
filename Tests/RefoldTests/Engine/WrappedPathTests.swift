import Foundation
import RefoldCLI
import Testing

/// Paths, expressions and declarations on wrappers, library collections and shared objects.
@MainActor
struct WrappedPathTests {
  struct Person {
    var key: Marked<Person, Int>
    var name: String
  }

  struct Alert {
    var id: UUID = UUID()
    var title: String = "Sure?"
  }

  struct Tracks: RandomAccessCollection {
    var titles: [String] = ["a", "b"]
    var startIndex: Int { 0 }
    var endIndex: Int { titles.count }
    subscript(index: Int) -> String { titles[index] }
  }

  final class Pet {
    var age: Int = 0
  }

  struct App {
    @Linked var alert: Alert? = nil
    var people: RowsByID<Marked<Person, Int>, Person> = RowsByID([App.ann], id: \.key)
    var crowd: [Person] = [App.ann]
    var path: ScreenStack<String> = ScreenStack()
    var tabs: KeyedList<String, Int> = KeyedList([("x", 1)])
    var tracks: Tracks = Tracks()
    var user: Marked<App, Int> = Marked(rawValue: 1)
    var wait: Duration = .seconds(90)
    var pet: Pet = Pet()
    var pets: [Pet] = []
    var onClose: (() -> Void)?

    static var ann: Person { Person(key: Marked(rawValue: 2), name: "Ann") }
  }

  enum Action: Decodable { case alert, push, adopt, age, listen }

  private let app: Feature<App, Action> = Feature("app", initial: App()) {
    (app: inout App, action: Action) in
    switch action {
    case .alert: app.alert = Alert()
    case .push: app.path.push("detail")
    case .adopt: app.pets.append(app.pet)
    case .age: app.pet.age += 1
    case .listen: app.onClose = {}
    }
  }

  private func bisect(_ rule: String, of feature: Feature<App, Action>? = nil) throws -> Outcome {
    try refold(
      "bisect", "-", "--invariant", rule, input: #""push" "adopt""#, features: [feature ?? app])
  }

  @Test(arguments: [
    "alert == nil", #"alert.title != "Sure?""#, #"people[id: 2].name == "Ann""#,
    "people[id: 3] == nil",
    "people.count == 1", "path.count < 2", #"path[0] == nil || path[0] == "detail""#,
    #"tabs["x"] == 1"#, "tracks.count == 2", #"tracks[1] == "b""#, "user == 1",
    "user.rawValue == 1",
    "wait > 60", "pets.count == 0 || pets[0].age == 0", "pets.count == 0 || pets[0] == pet",
  ])
  func holds(rule: String) throws {
    #expect(try bisect(rule).output.hasPrefix("✓ "))
  }

  @Test(arguments: [
    ("alert.titel == nil", "Alert has no 'titel'; did you mean 'title'?"),
    ("crowd[id: 2] == nil", "Person has no id; use an index, or name its id with .identifying("),
    (#"people[id: "2"] == nil"#, "cannot compare a number with a string"),
    ("pet.weight == nil", "Pet has no 'weight'"),
  ])
  func aPathThatCanNeverMatchIsAnError(rule: String, cause: String) throws {
    let outcome = try bisect(rule)
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains(cause))
  }

  @Test func anIDCanBeNamed() throws {
    #expect(
      try bisect(#"crowd[id: 2].name == "Ann""#, of: app.identifying(\Person.key)).status == 0)
  }

  @Test func aPathThroughAWrapperCanBeIgnored() throws {
    let outcome = try refold(
      "replay", "-", input: #""alert" "alert""#, features: [app.ignoring("alert.id")])
    #expect(outcome.lines[1] == #"   └─ alert: nil → Alert(title: "Sure?")"#)
    #expect(outcome.lines[3] == "   └─ no change")
  }

  @Test(arguments: ["alert.idd", "people.count", "pet.weight", "tracks[*]"])
  func anIgnoredPathThatCanNeverApplyIsAnError(path: String) throws {
    #expect(
      try bisect("user == 1", of: app.ignoring(path)).errors.contains("cannot ignore '\(path)'"))
  }

  @Test func blameFollowsAReference() throws {
    let outcome = try refold("blame", "-", "pets", input: #""adopt" "age" "push""#, features: [app])
    #expect(outcome.output.contains("pets[0].age: 0 → 1"))
    #expect(outcome.lines.last == "2 of 3 actions changed pets")
  }

  @Test(arguments: ["replay", "bisect", "state", "stats"])
  func eachCommandNamesABlindSpotOnce(command: String) throws {
    func mentions(in feature: Feature<App, Action>) throws -> Int {
      let outcome = try refold(command, "-", input: #""listen" "listen""#, features: [feature])
      return (outcome.output + outcome.errors).ranges(of: "may go unseen: onClose;").count
    }
    #expect(try mentions(in: app) == 1)
    #expect(try mentions(in: app.ignoring("onClose")) == 0)
  }

  @Test func aBlindSpotCostsAnExpressionItsTickButNotARule() throws {
    let feature = app.invariant("rule") { _ in true }
    let ticks = try ["rule", "user == 1"].map {
      try refold("bisect", "-", "--invariant", $0, input: #""listen""#, features: [feature]).output
        .hasPrefix("✓")
    }
    #expect(ticks == [true, false])
  }

  @Test(arguments: [
    ("push", "adopt", "there is still a case named 'push'"),
    ("take", "adopts", "no enum has a case named 'adopts'"),
  ])
  func aRenameThatCanNeverApplyIsAnError(old: String, new: String, cause: String) throws {
    let feature = Feature("f", initial: 0) { (_: inout Int, _: Action) in }.renamed(old, to: new)
    #expect(try refold("replay", "-", input: #""age""#, features: [feature]).errors.contains(cause))
  }
}

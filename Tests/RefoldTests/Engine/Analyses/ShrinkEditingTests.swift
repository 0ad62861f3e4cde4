import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

@Suite(.startsPrograms)
@MainActor
struct ShrinkEditingTests {
  struct Contact {
    var id: UUID = UUID()
    var name: String
    var country: String = "Poland"
    var photo: Data? = Data(repeating: 7, count: 300)
  }

  struct Book {
    var contacts: [Contact] = []
    var notes: [String: String] = [:]
    var isBroken: Bool = false
  }

  enum Action {
    case call(UUID, others: [String])
    case note(String)
  }

  private static func reduce(_ book: inout Book, _ action: Action) {
    guard case .call(let id, _) = action, let contact = book.contacts.first(where: { $0.id == id })
    else { return }
    book.isBroken = contact.country == "Peru" && book.notes[contact.name] != nil
  }

  private let feature: Feature<Book, Action> = Feature("f", initial: Book(), reduce: Self.reduce)
    .invariant("whole") { !$0.isBroken }

  private func recorded() throws -> RecordedRun<Book, Action> {
    var book = Book(contacts: (0..<60).map { Contact(name: "CANARY \($0)") })
    book.contacts[41].country = "Peru"
    for contact in book.contacts { book.notes[contact.name] = "CANARY note" }
    let run = try RecordedRun(from: book, reduce: Self.reduce) { $0.appVersion = "CANARY" }
    run.send([.note("CANARY"), .call(book.contacts[41].id, others: ["CANARY a", "CANARY b"])])
    return run
  }

  @Test func payloadsAndTheStateAreCutToWhatTheFailureNeeds() throws {
    let run = try recorded()
    let outcome = try refold("shrink", run.folder, "-o", "-", features: [feature])
    #expect(outcome.output.matches(of: /CANARY [0-9ab]+/).map(\.0) == ["CANARY 41", "CANARY 41"])
    #expect(outcome.output.count < 700)
    #expect(outcome.errors.contains("It holds data from the log"))
    let again = try refold("bisect", "-", input: outcome.output, features: [feature])
    #expect(again.lines.first == "✗ whole violated at step 1 (line 2)" && again.errors.isEmpty)
  }

  @Test func anAnonymizedLogFailsAlikeAndKeepsOnlyWhatIsListed() throws {
    let run = try recorded()
    let path = run.scratch["small.ndjson"]
    let outcome = try refold(
      "shrink", run.folder, "--anonymize", "-o", path, "--format", "json", features: [feature])
    let facts = try JSONDocument(outcome.output, fileName: outcome.errors).value["anonymized"]
    #expect(facts?["keptTexts"] == .array([.string("Peru")]))
    for gone in ["CANARY", run.state.contacts[41].id.uuidString, "session"] {
      #expect(try !contents(of: path).contains(gone))
    }
    #expect(
      try refold("bisect", path, features: [feature]).lines.first
        == "✗ whole violated at step 1 (line 2)")
  }
}

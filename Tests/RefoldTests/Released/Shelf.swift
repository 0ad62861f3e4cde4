import Foundation
import RefoldEngine

/// The app whose files are in `0.2.0`. It must stay as it was when they were written.
struct Shelf {
  /// A plain class, which that version wrote with its fields.
  final class Tally {
    var count: Int = 0
  }

  struct Book: Identifiable {
    var id: UUID
    var title: String
    var link: URL?
    var added: Date
    var price: Decimal
    var tags: Set<String>
  }

  enum Fault: Error {
    case offline(retryAfter: Duration)
  }

  /// It was written by its fields.
  enum Action {
    case add(Book)
    case rate(id: UUID, stars: Double)
    case signIn(user: String, password: String)
    case failed(any Error)
    case search(URLComponents)
    case stamp
  }

  /// It was written by its conformance.
  struct Command: Codable {
    enum CodingKeys: String, CodingKey {
      case name = "user_name"
      case token = "access_token"
    }

    var name: String
    var token: String
  }

  var books: [Book] = []
  var stars: [UUID: Double] = [:]
  var user: String?
  var password: String?
  var error: (any Error)?
  var host: String?
  var stamps: [UUID: Date] = [:]
  var tally: Tally = Tally()

  mutating func reduce(_ action: Action, _ context: ActionContext) {
    tally.count += 1
    switch action {
    case .add(let book): books.append(book)
    case .rate(let id, let count): stars[id] = count
    case .signIn(let name, let secret): (user, password) = (name, secret)
    case .failed(let failure): error = failure
    case .search(let components): host = components.host
    case .stamp: stamps[context.uuid()] = context.now
    }
  }

  mutating func obey(_ command: Command) {
    (user, password) = (command.name, command.token)
  }

  @MainActor static var features: [any Replayable] {
    [
      Feature("shelf", initial: Shelf()) { (shelf: inout Shelf, action: Action, context) in
        shelf.reduce(action, context)
      }
      .property("bookCount") { $0.books.count },
      Feature("commands", initial: Shelf()) { (shelf: inout Shelf, command: Command) in
        shelf.obey(command)
      },
    ]
  }
}

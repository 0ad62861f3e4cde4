import RefoldEngine

// Redux: each action is a type that reduces the state itself. The state is not Codable.

struct User: Codable, Equatable {
  var id: Int
  var name: String
}

struct ServerError: Error, Codable {
  var status: Int
}

enum Loadable<Content: Sendable> {
  case initial
  case loading
  case error(any Error)
  case result(Content)
}

struct UserState {
  var user: Loadable<User> = .initial
}

protocol UserAction: Codable, Sendable {
  /// What the log calls it.
  static var type: String { get }
  func reduce(_ state: inout UserState)
}

struct GetUserData: UserAction {
  static let type: String = "getUserData"
  var id: Int

  func reduce(_ state: inout UserState) { state.user = .loading }
}

struct ReceiveUser: UserAction {
  static let type: String = "receiveUser"
  var user: User

  func reduce(_ state: inout UserState) { state.user = .result(user) }
}

struct Failed: UserAction {
  static let type: String = "failed"
  var error: ServerError

  func reduce(_ state: inout UserState) { state.user = .error(error) }
}

extension UserAction {
  var isAnswer: Bool { !(self is GetUserData) }
}

/// An action as the app's own logger writes it: `{"type":"getUserData","payload":{"id":7}}`.
struct UserRecord: Decodable {
  private enum CodingKeys: CodingKey {
    case type, payload
  }

  private static let types: [any UserAction.Type] = [
    GetUserData.self, ReceiveUser.self, Failed.self,
  ]

  /// `nil` for a record that some other part of the app wrote.
  var action: (any UserAction)?

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    let name = try container.decode(String.self, forKey: .type)
    if name.hasPrefix("analytics/") { return }
    guard let type = Self.types.first(where: { $0.type == name }) else {
      throw DecodingError.dataCorruptedError(
        forKey: .type, in: container, debugDescription: "no action named '\(name)'")
    }
    action = try container.decode(type, forKey: .payload)
  }

}

let userFeature: Feature<UserState, any UserAction> =
  Feature(
    "user", initial: UserState(),
    decode: { try JSONDecoder().decode(UserRecord.self, from: $0).action },
    reduce: { state, action in action.reduce(&state) }
  )
  .invariant("answersOnlyWhileLoading", whenSending: \.isAnswer) { state in
    if case .loading = state.user { true } else { false }
  }
  .answering { action, _ in
    guard let request = action as? GetUserData else { return [] }
    return [
      ReceiveUser(user: User(id: request.id, name: "A user")),
      Failed(error: ServerError(status: 500)),
    ]
  }

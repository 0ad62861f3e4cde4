import RefoldEngine

// ReSwift's shape: any type can be an action. Nothing here is Codable, and no list names the actions.

protocol PlayerAction {}

struct Track {
  var id: Int
  var title: String
  var length: Duration
}

struct TracksFetched: PlayerAction {
  var result: Result<[Track], any Error>
}

struct Seek: PlayerAction {
  var position: Duration
}

enum Transport: PlayerAction {
  case play
  case pause
  case next
}

enum LibraryError: Error {
  case offline(retryAfter: Duration)
}

struct PlayerState {
  var queue: [Track] = []
  var position: Duration = .zero
  var isPlaying: Bool = false
  var error: (any Error)?
  var retryAfter: Duration?
}

func reducePlayer(_ state: inout PlayerState, _ action: any PlayerAction) {
  switch action {
  case let fetched as TracksFetched:
    switch fetched.result {
    case .success(let tracks): (state.queue, state.error, state.retryAfter) = (tracks, nil, nil)
    case .failure(LibraryError.offline(let delay)): state.retryAfter = delay
    case .failure(let error): state.error = error
    }
  case let seek as Seek:
    state.position = seek.position
  case Transport.play:
    state.isPlaying = !state.queue.isEmpty
  case Transport.pause:
    state.isPlaying = false
  case Transport.next:
    state.queue = Array(state.queue.dropFirst())
    state.position = .zero
    if state.queue.isEmpty { state.isPlaying = false }
  default:
    break
  }
}

let playerFeature: Feature<PlayerState, any PlayerAction> =
  Feature("player", initial: PlayerState(), reduce: reducePlayer)
  .invariant("positionIsInTrack") { $0.position <= $0.queue.first?.length ?? .zero }
  .allowing { state, action in
    guard let seek = action as? Seek else { return true }
    return seek.position >= .zero && seek.position <= state.queue.first?.length ?? .zero
  }

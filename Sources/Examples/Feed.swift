import Observation
import RefoldEngine

// No view model: a view observes this class, which its actions mutate in place.

struct Post: Codable, Identifiable {
  var id: Int
  var title: String
  var likes: Int
}

enum FeedAction: Codable {
  case refresh
  case loaded([Post])
  case failed(String)
}

@available(macOS 14, iOS 17, *)
@Observable @MainActor
final class Feed {
  enum ViewState {
    case idle
    case loading
    case loaded
    case failed(message: String)
  }

  private(set) var viewState: ViewState = .idle
  private(set) var posts: [Post] = []

  func apply(_ action: FeedAction) {
    switch action {
    case .refresh:
      viewState = .loading
    case .loaded(let posts):
      self.posts = posts
      viewState = .loaded
    case .failed(let message):
      viewState = .failed(message: message)
    }
  }
}

@available(macOS 14, iOS 17, *)
@MainActor
let feedFeature: Feature<Feed, FeedAction> =
  Feature("feed", initial: Feed()) { feed, action in feed.apply(action) }
  .property("postCount", \.posts.count)
  .invariant("postsAreUnique") { Set($0.posts.map(\.id)).count == $0.posts.count }
  .answering { action, _ in
    guard case .refresh = action else { return [] }
    return [.loaded([Post(id: 1, title: "Hello", likes: 0)]), .failed("offline")]
  }

import RefoldRecorder
import RefoldTesting
import Testing

@testable import Examples

@MainActor
struct UserStoreTests {
  @Test func theRecordingMiddlewareWritesALogThatReplays() async throws {
    let scratch = try Scratch()
    let recorder = Recorder<UserState, any UserAction>(feature: "user", directory: scratch.url)
    let store = UserStore(middleware: [
      UserStore.recording(to: recorder),
      UserStore.fetching {
        $0 == 7 ? .success(User(id: 7, name: "guest")) : .failure(ServerError(status: 404))
      },
    ])
    await store.dispatch(GetUserData(id: 1))
    await store.dispatch(GetUserData(id: 7))
    let replay = try userFeature.replay(recorder.fileURLs[0])
    #expect(replay.steps.map(\.action) == ["GetUserData", "Failed", "GetUserData", "ReceiveUser"])
    #expect(replay.steps[1].changes == ["user: .loading → .error(ServerError(status: 404))"])
    #expect(try changes(from: replay.state, to: await store.state).isEmpty)
    withExtendedLifetime(scratch) {}
  }
}

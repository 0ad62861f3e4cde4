import Observation
import RefoldRecorder

/// Holds the form for a view, records what happens to it, and runs its effects.
@available(macOS 14, iOS 17, *)
@Observable @MainActor
public final class TransferViewModel {
  public private(set) var state: TransferState = TransferState()
  /// The load or the submit in flight. They share this slot, so starting one cancels the other.
  @ObservationIgnored public private(set) var effect: Task<Void, Never>?

  private let repository: any TransferRepository
  private let recorder: Recorder<TransferState, TransferAction>?

  public init(
    repository: any TransferRepository, recorder: Recorder<TransferState, TransferAction>? = nil
  ) {
    self.repository = repository
    self.recorder = recorder?.property("canSubmit") { $0.canSubmit }
  }

  deinit {
    effect?.cancel()
  }

  public func send(_ action: TransferAction) {
    if let recorder {
      recorder.reduce(&state, action, with: reduceTransfer)
    } else {
      reduceTransfer(&state, action)
    }
    switch action {
    case .loadAccounts: start { [repository] in await Self.load(from: repository) }
    case .submitTransfer: start { [repository, state] in await Self.submit(state, to: repository) }
    default: break
    }
  }

  private func start(_ work: @escaping @Sendable () async -> TransferAction) {
    effect?.cancel()
    effect = Task { [weak self] in
      let result = await work()
      if !Task.isCancelled { self?.send(result) }
    }
  }

  private static func load(from repository: any TransferRepository) async -> TransferAction {
    do {
      return .accountsLoaded(try await repository.accounts())
    } catch {
      return .transferFailed(.networkError)
    }
  }

  private static func submit(_ form: TransferState, to repository: any TransferRepository) async
    -> TransferAction
  {
    guard let source = form.selectedFrom, let target = form.selectedTo else {
      return .transferFailed(.invalidSelection)
    }
    do {
      let useCase = TransferUseCase(repository: repository)
      return .transferCompleted(try await useCase.transfer(form.amount, from: source, to: target))
    } catch {
      return .transferFailed(error as? TransferError ?? .unknown)
    }
  }
}

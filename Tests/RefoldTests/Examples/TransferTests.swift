import Examples
import Foundation
import RefoldRecorder
import RefoldTesting
import Testing
import Transfer

private let main: Account = Account(id: "1", name: "Main", balance: Decimal(12005) / 10)
private let savings: Account = Account(id: "2", name: "Savings", balance: 8000)

struct TransferReducerTests {
  private static let form: [TransferAction] = [
    .selectFromAccount(main), .selectToAccount(savings), .updateAmount(5),
  ]

  private func state(after actions: [TransferAction]) -> TransferState {
    actions.reduce(into: TransferState(), reduceTransfer)
  }

  @Test(arguments: [
    (TransferAction.loadAccounts, ["isLoading", "error"]),
    (.submitTransfer, ["isLoading", "error"]),
    (.accountsLoaded([main]), ["accounts"]),
    (.selectFromAccount(savings), ["selectedFrom", "error"]),
    (.selectToAccount(main), ["selectedTo", "error"]), (.updateAmount(6), ["amount", "error"]),
    (
      .transferCompleted(Transaction(id: "t", amount: 5)),
      ["selectedFrom", "selectedTo", "amount", "lastTransaction"]
    ),
    (.transferFailed(.unknown), ["error"]), (.resetError, ["error"]),
  ])
  func eachActionSetsOnlyItsFields(action: TransferAction, fields: [String]) throws {
    let start = Self.form + [.transferFailed(.networkError)]
    let changed = try changes(from: state(after: start), to: state(after: start + [action])).map {
      String($0.prefix(while: \.isLetter))
    }
    #expect(Set(changed) == Set(fields))
  }

  @Test func theFirstReasonThatAppliesBlocksASubmit() {
    let actions: [TransferAction] = [
      .selectFromAccount(main), .selectToAccount(main), .selectToAccount(savings), .updateAmount(5),
    ]
    #expect(
      (0...4).map { state(after: Array(actions.prefix($0))).submitBlocker } == [
        "no source account is selected", "no target account is selected",
        "source and target are the same account",
        "the amount is not above 0", nil,
      ])
  }
}

@MainActor
struct TransferViewModelTests {
  private struct Broken: TransferRepository {
    func accounts() throws -> [Account] { throw CancellationError() }
    func createTransaction(from: Account, to: Account, amount: Decimal) throws -> Transaction {
      throw CancellationError()
    }
  }

  private final class Clock: @unchecked Sendable {
    private var ticks: Double = 0

    func tick() -> Date {
      defer { ticks += 1 }
      return Date(timeIntervalSinceReferenceDate: 820_573_200 + 0.65 * ticks)
    }
  }

  /// What a person does in each recorded fixture. `nil` waits for the effect in flight.
  nonisolated private static let sessions: [String: [TransferAction?]] = {
    let start: [TransferAction?] = [
      .loadAccounts, nil, .selectFromAccount(main), .selectToAccount(savings),
    ]
    let amount = TransferAction.updateAmount(Decimal(125) / 10)
    return [
      "completed": start + [amount, .submitTransfer, nil],
      "failure-and-retry": start + [
        .updateAmount(5000), .submitTransfer, nil, .resetError, .updateAmount(500), .submitTransfer,
        nil,
      ],
      "same-account": start + [
        amount, .selectToAccount(main), .updateAmount(20), .submitTransfer, nil,
      ],
      "negative-amount": start + [.updateAmount(-5), .updateAmount(5), .submitTransfer, nil],
      "double-payment": start + [
        amount, .submitTransfer, .loadAccounts, nil, .submitTransfer, nil,
      ],
    ]
  }()

  private let repository: InMemoryTransferRepository = InMemoryTransferRepository(accounts: [
    main, savings,
  ])

  @available(macOS 14, iOS 17, *)
  private func play(_ session: [TransferAction?], on model: TransferViewModel) async {
    var effects: [Task<Void, Never>?] = []
    for action in session {
      if let action {
        model.send(action)
        effects.append(model.effect)
      } else {
        for effect in effects { await effect?.value }
      }
    }
  }

  @available(macOS 14, iOS 17, *)
  @Test(arguments: sessions.keys.sorted())
  func aRecordedRunReplaysToTheLiveStateAndMatchesItsFixture(name: String) async throws {
    let (scratch, clock) = (try Scratch(), Clock())
    let recorder = Recorder<TransferState, TransferAction>(
      feature: "transfer", directory: scratch.url, options: .init(now: clock.tick))
    let model = TransferViewModel(repository: repository, recorder: recorder)
    await play(Self.sessions[name] ?? [], on: model)
    recorder.checkpoint(model.state)
    let replay = try transferFeature.replay(recorder.fileURLs[0])
    let bundled = try transferFeature.replay(
      URL(fileURLWithPath: fixture("transfer/\(name).ndjson")))
    #expect(replay.state == model.state)
    #expect(replay.steps.map(\.action) == bundled.steps.map(\.action))
    #expect(replay.violations.map(\.name) == bundled.violations.map(\.name))
    // With no feature of its own, a program has only the property that the app recorded.
    let alone = try refold("blame", recorder.fileURLs[0].path, "canSubmit", features: [])
    #expect(alone.status == 0 && alone.lines.last?.hasSuffix("changed canSubmit") == true)
    withExtendedLifetime(scratch) {}
  }

  @available(macOS 14, iOS 17, *)
  @Test func aReloadCancelsASubmitThatStillPays() async {
    let model = TransferViewModel(repository: repository)
    await play(Self.sessions["double-payment"] ?? [], on: model)
    #expect(await repository.transactions.count == 2)
    #expect(model.state.lastTransaction?.id == "tx-2")
  }

  @available(macOS 14, iOS 17, *)
  @Test func failuresBecomeActions() async {
    let model = TransferViewModel(repository: Broken())
    await play([.loadAccounts, nil], on: model)
    #expect(model.state.error == .networkError)
    await play([.submitTransfer, nil], on: model)
    #expect(model.state.error == .invalidSelection)
    await play(
      [
        .selectFromAccount(main), .selectToAccount(savings), .updateAmount(1), .submitTransfer, nil,
      ], on: model)
    #expect(model.state.error == .unknown)
  }

  @available(macOS 14, iOS 17, *)
  @Test func lettingGoCancelsTheEffect() {
    var model: TransferViewModel? = TransferViewModel(repository: repository)
    model?.send(.loadAccounts)
    let effect = model?.effect
    model = nil
    #expect(effect?.isCancelled == true)
  }
}

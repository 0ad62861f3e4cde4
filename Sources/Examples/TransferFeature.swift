import RefoldEngine
import Transfer

/// The transfer form with its five invariants.
public let transferFeature: Feature<TransferState, TransferAction> =
  Feature("transfer", initial: TransferState(), reduce: reduceTransfer)
  .property("canSubmit") { $0.canSubmit }
  .invariant("canSubmit", whenSending: \.isSubmit, because: \.submitBlocker) { $0.canSubmit }
  .invariant("notLoading", whenSending: \.isSubmit) { !$0.isLoading }
  .invariant("amountNotNegative") { $0.amount >= 0 }
  .transition("completionClearsForm", of: { $0.isFormEmpty }) { _, action, isEmpty in
    guard case .transferCompleted = action else { return true }
    return isEmpty
  }
  // A reload clears `isLoading` while a submit is still in flight, so only a monitor sees this.
  .monitor("noDoubleSubmit", memory: false) { isInFlight, action, _ in
    switch action {
    case .submitTransfer:
      defer { isInFlight = true }
      return !isInFlight
    case .transferCompleted, .transferFailed:
      isInFlight = false
      return true
    default:
      return true
    }
  }
  // The view model has one slot for its task, so a load cancels a submit.
  .answering(latestOnly: true) { action, state in action.possibleAnswers(in: state) }

extension TransferAction {
  private static let sampleAccounts: [Account] = [
    Account(id: "1", name: "Main", balance: 1200.5),
    Account(id: "2", name: "Savings", balance: 8000),
  ]

  /// What the view model's effect for this action may send back.
  func possibleAnswers(in state: TransferState) -> [TransferAction] {
    switch self {
    case .loadAccounts:
      return [.accountsLoaded(Self.sampleAccounts), .transferFailed(.networkError)]
    case .submitTransfer:
      return [
        .transferCompleted(Transaction(id: "tx-1", amount: state.amount)),
        .transferFailed(.insufficientFunds),
      ]
    default:
      return []
    }
  }

  fileprivate var isSubmit: Bool { if case .submitTransfer = self { true } else { false } }
}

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

extension TransferAction {
  fileprivate var isSubmit: Bool { if case .submitTransfer = self { true } else { false } }
}

import RefoldEngine
import Transfer

/// `TransferAction` with a synthesized conformance, to time the two ways of reading the same log.
enum CodableTransferAction: Codable, Sendable {
  case loadAccounts
  case accountsLoaded([Account])
  case selectFromAccount(Account)
  case selectToAccount(Account)
  case updateAmount(Decimal)
  case submitTransfer
  case transferCompleted(Transaction)
  case transferFailed(TransferError)
  case resetError

  var plain: TransferAction {
    switch self {
    case .loadAccounts: .loadAccounts
    case .accountsLoaded(let accounts): .accountsLoaded(accounts)
    case .selectFromAccount(let account): .selectFromAccount(account)
    case .selectToAccount(let account): .selectToAccount(account)
    case .updateAmount(let amount): .updateAmount(amount)
    case .submitTransfer: .submitTransfer
    case .transferCompleted(let transaction): .transferCompleted(transaction)
    case .transferFailed(let error): .transferFailed(error)
    case .resetError: .resetError
    }
  }

  var isSubmit: Bool { if case .submitTransfer = self { true } else { false } }
}

let codableTransferFeature: Feature<TransferState, CodableTransferAction> =
  Feature("codable-transfer", initial: TransferState()) { state, action in
    reduceTransfer(&state, action.plain)
  }
  .property("canSubmit") { $0.canSubmit }
  .invariant("canSubmit", whenSending: \.isSubmit, because: \.submitBlocker) { $0.canSubmit }

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The transfer form.
public struct TransferState: Codable, Equatable, Sendable {
  public var accounts: [Account] = []
  public var selectedFrom: Account?
  public var selectedTo: Account?
  public var amount: Decimal = 0
  public var isLoading: Bool = false
  public var error: TransferError?
  public var lastTransaction: Transaction?

  public init() {}

  public var canSubmit: Bool { submitBlocker == nil }

  /// The first reason that the form cannot be submitted.
  public var submitBlocker: String? {
    guard let source = selectedFrom?.id else { return "no source account is selected" }
    guard let target = selectedTo?.id else { return "no target account is selected" }
    if source == target { return "source and target are the same account" }
    return amount > 0 ? nil : "the amount is not above 0"
  }

  public var isFormEmpty: Bool { amount.isZero && selectedFrom == nil && selectedTo == nil }
}

/// Everything that can happen to the form.
public enum TransferAction: Equatable, Sendable {
  case loadAccounts
  case accountsLoaded([Account])
  case selectFromAccount(Account)
  case selectToAccount(Account)
  case updateAmount(Decimal)
  case submitTransfer
  case transferCompleted(Transaction)
  case transferFailed(TransferError)
  case resetError
}

/// Applies an action. It guards against nothing: invariants catch misuse.
public func reduceTransfer(_ state: inout TransferState, _ action: TransferAction) {
  switch action {
  case .loadAccounts, .submitTransfer:
    state.isLoading = true
    state.error = nil
  case .accountsLoaded(let accounts):
    state.accounts = accounts
    state.isLoading = false
  case .selectFromAccount(let account):
    state.selectedFrom = account
    state.error = nil
  case .selectToAccount(let account):
    state.selectedTo = account
    state.error = nil
  case .updateAmount(let amount):
    state.amount = amount
    state.error = nil
  case .transferCompleted(let transaction):
    state.lastTransaction = transaction
    state.isLoading = false
    state.selectedFrom = nil
    state.selectedTo = nil
    state.amount = 0
  case .transferFailed(let error):
    state.error = error
    state.isLoading = false
  case .resetError:
    state.error = nil
  }
}

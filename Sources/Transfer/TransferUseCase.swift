#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Where accounts and transactions are kept.
public protocol TransferRepository: Sendable {
  func accounts() async throws -> [Account]
  func createTransaction(from source: Account, to target: Account, amount: Decimal) async throws
    -> Transaction
}

/// Moves money between two accounts. It knows nothing of reducers.
public struct TransferUseCase: Sendable {
  private let repository: any TransferRepository

  public init(repository: any TransferRepository) {
    self.repository = repository
  }

  /// Throws a ``TransferError`` for a transfer that is not allowed.
  public func transfer(_ amount: Decimal, from source: Account, to target: Account) async throws
    -> Transaction
  {
    guard source.id != target.id, amount > 0 else { throw TransferError.invalidSelection }
    if let balance = source.balance, amount > balance { throw TransferError.insufficientFunds }
    return try await repository.createTransaction(from: source, to: target, amount: amount)
  }
}

/// A repository that lives only as long as the process.
public actor InMemoryTransferRepository: TransferRepository {
  private var stored: [Account]
  public private(set) var transactions: [Transaction] = []

  public init(accounts: [Account]) {
    stored = accounts
  }

  public func accounts() -> [Account] { stored }

  public func createTransaction(from source: Account, to target: Account, amount: Decimal)
    -> Transaction
  {
    for index in stored.indices {
      if stored[index].id == source.id { stored[index].balance? -= amount }
      if stored[index].id == target.id { stored[index].balance? += amount }
    }
    let transaction = Transaction(id: "tx-\(transactions.count + 1)", amount: amount)
    transactions.append(transaction)
    return transaction
  }
}

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An account that money can leave or reach.
public struct Account: Codable, Equatable, Identifiable, Sendable {
  public var id: String
  public var name: String
  public var balance: Decimal?

  public init(id: String, name: String, balance: Decimal? = nil) {
    self.id = id
    self.name = name
    self.balance = balance
  }
}

/// A transfer that has been made.
public struct Transaction: Codable, Equatable, Identifiable, Sendable {
  public var id: String
  public var amount: Decimal

  public init(id: String, amount: Decimal) {
    self.id = id
    self.amount = amount
  }
}

/// Why a load or a transfer failed.
public enum TransferError: Error, Codable, Equatable, Sendable {
  case networkError
  case insufficientFunds
  case invalidSelection
  case unknown
}

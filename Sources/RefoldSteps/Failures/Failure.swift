/// A way in which a step fails.
package enum Failure: Equatable, Codable {
  /// A declared rule or an expression does not hold.
  case violation(rule: String, reason: String?)
  /// The replayed state is not the one that the app recorded.
  case divergence
  case halt(Halt)

  /// What JSON, expectations and the library call it.
  package var name: String {
    switch self {
    case .violation(let rule, _): rule
    case .divergence: "divergence"
    case .halt(let halt): halt.kind.rawValue
    }
  }

  package var reason: String? {
    switch self {
    case .violation(_, let reason): reason
    case .divergence: nil
    case .halt(let halt): halt.reason
    }
  }

  package var halt: Halt? { if case .halt(let halt) = self { halt } else { nil } }
}

/// What a search looks for. A crash ends any search, and so is always found.
package enum Goal {
  /// A violation of any declared invariant, or a divergence.
  case anyFailure
  case invariant(Int)
  /// A step after which the expression is false.
  case expression(Expression, Name)
  /// A step that turns the expression from true to false.
  case breaking(Expression, Name)
  case crash

  /// - Parameter invariant: A declared invariant's name, or else an expression.
  package init(invariant: String?, breaks: String? = nil, in log: Log) throws {
    let names = log.feature.invariants.map(\.name.string)
    if let breaks {
      self = .breaking(try Expression(condition: breaks, in: log), Name(breaks))
    } else if let invariant, let index = names.firstIndex(of: invariant) {
      self = .invariant(index)
    } else if invariant == Violation.crash.string {
      self = .crash
    } else if let invariant {
      do {
        self = .expression(try Expression(condition: invariant, in: log), Name(invariant))
      } catch {
        guard invariant.allSatisfy(\.isLetter), names.nearest(to: invariant) != nil else {
          throw error
        }
        throw RefoldError(
          .other("no invariant named '\(invariant)'" + names.suggestion(for: invariant)))
      }
    } else {
      self = .anyFailure
    }
  }

  package var expression: Expression? {
    switch self {
    case .expression(let expression, _), .breaking(let expression, _): expression
    default: nil
    }
  }

  /// The expression, if it must hold of every state and looks at nothing else.
  var stateExpression: Expression? {
    if case .expression(let expression, _) = self, expression.isAboutState {
      expression
    } else {
      nil
    }
  }

  func invariants(of feature: AnyFeature) -> [Int] {
    switch self {
    case .anyFailure: Array(feature.invariants.indices)
    case .invariant(let index): [index]
    case .crash: Array(feature.invariants.indices)
    default: []
    }
  }
}

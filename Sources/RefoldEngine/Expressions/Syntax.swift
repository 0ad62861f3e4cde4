/// The tree of an expression.
indirect enum Syntax {
  enum Operator: String, CaseIterable {
    // Longer spellings come first, so that they are matched first.
    case or = "||"
    case and = "&&"
    case equal = "=="
    case notEqual = "!="
    case atMost = "<="
    case atLeast = ">="
    case less = "<"
    case greater = ">"
    case plus = "+"
    case minus = "-"
    case contains = "contains"

    var precedence: Int {
      switch self {
      case .or: 0
      case .and: 1
      case .plus, .minus: 3
      default: 2
      }
    }
  }

  case literal(Literal, at: Int)
  case path(StatePath)
  case not(Syntax, at: Int)
  case binary(Operator, Syntax, Syntax, at: Int)
}

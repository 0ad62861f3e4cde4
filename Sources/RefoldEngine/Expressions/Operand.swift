/// What part of an expression comes to.
package enum Operand {
  case null
  case bool(Bool)
  case decimal(Decimal)
  case real(Double)
  case string(String)
  case date(Date)
  /// A case as written in an expression: `.networkError`.
  case enumCase(String)
  case actionName(String)
  /// An enum, a struct, a collection or anything else that is compared as a whole.
  case value(Value)

  init(_ literal: Literal) {
    switch literal {
    case .null: self = .null
    case .bool(let bool): self = .bool(bool)
    case .number(let number): self = .decimal(number)
    case .string(let string), .spelled(let string): self = .string(string)
    case .enumCase(let name): self = .enumCase(name)
    }
  }

  init(_ value: Value?, in arena: Arena) {
    let resolved = value?.resolved(in: arena)
    guard let value = resolved, case .leaf(let leaf) = value.kind else {
      self = resolved.map(Operand.value) ?? .null
      return
    }
    switch leaf {
    case .bool: self = .bool(value.bool)
    case .signed: self = .decimal(Decimal(value.signed))
    case .unsigned: self = .decimal(Decimal(value.unsigned))
    case .decimal: self = value.decimal.isNaN ? .real(.nan) : .decimal(value.decimal)
    case .duration: self = .decimal(value.seconds)
    case .double: self = .real(value.double)
    case .float: self = .real(Double(value.float.description) ?? .nan)
    case .wideNumber: self = .real(Double(value.string) ?? .nan)
    case .string, .text, .uuid, .symbol: self = .string(value.string)
    case .date: self = .date(value.date)
    case .data, .json: self = .value(value)
    }
  }

  var type: OperandType {
    switch self {
    case .null: .null
    case .bool: .bool
    case .decimal, .real: .number
    case .string(let text): .stringLiteral(text)
    case .date: .date
    case .enumCase(let name): .caseLiteral(name)
    case .actionName: .actionName
    case .value(let value): OperandType(value.layout)
    }
  }

  /// A value that is spelled as this operand is.
  package func shown(in arena: Arena) -> Value {
    switch self {
    case .null: arena.store(Int?.none as Any, as: .of(Int?.self))
    case .value(let value): value
    case .bool(let bool): arena.store(bool)
    case .decimal(let number): arena.store(number)
    case .real(let number): arena.store(number)
    case .string(let string), .actionName(let string): arena.store(string)
    case .enumCase(let name): arena.store("." + name)
    case .date(let date): arena.store(date)
    }
  }

  var real: Double? {
    switch self {
    case .decimal(let number): Double(number.description)
    case .real(let number): number
    default: nil
    }
  }

  /// `nil` if the two are of types that cannot be equal.
  func isEqual(to other: Operand, in arena: Arena) -> Bool? {
    switch (self, other) {
    case (.null, .null): true
    case (.null, _), (_, .null): false
    case (.bool(let a), .bool(let b)): a == b
    case (.real(let a), .real(let b)) where a.isNaN && b.isNaN: true
    case (.value(let a), .value(let b)): Differ.areAlike(a, b, in: arena)
    case (.actionName(let action), .string(let name)),
      (.actionName(let action), .enumCase(let name)),
      (.string(let name), .actionName(let action)), (.enumCase(let name), .actionName(let action)),
      (.actionName(let action), .actionName(let name)):
      action.isAction(under: name)
    case (.value(let value), .enumCase(let name)), (.enumCase(let name), .value(let value)):
      value.hasCase(named: name) ? value.caseName.string == name : nil
    default: order(relativeTo: other).map { $0 == .same }
    }
  }

  /// `nil` if it is no text or collection, or none that could hold `member`.
  func contains(_ member: Operand, in arena: Arena) -> Bool? {
    switch (self, member) {
    case (.null, _), (.string, .null): return false
    case (.string(let text), .string(let part)):
      return part.isEmpty || text.firstRange(of: part) != nil
    case (.value(let value), _):
      guard
        let collection = value.kind.isCollection ? value : value.elementsByConformance(in: arena)
      else { return nil }
      let entries = collection.entries(in: arena)
      let isKeyed = collection.kind.hasKeys && !collection.layout.isIndexedByPosition
      return (isKeyed ? entries.keys : entries.values).contains {
        Operand($0, in: arena).isEqual(to: member, in: arena) == true
      }
    default: return nil
    }
  }

  enum Order {
    case ascending, same, descending, unordered
  }

  /// `nil` if the two are of types that have no order.
  func order(relativeTo other: Operand) -> Order? {
    func order<T: Comparable>(_ a: T, _ b: T) -> Order {
      a < b ? .ascending : a == b ? .same : a > b ? .descending : .unordered
    }
    switch (self, other) {
    case (.null, _), (_, .null): return .unordered
    case (.decimal(let a), .decimal(let b)): return order(a, b)
    case (.string(let a), .string(let b)): return order(a, b)
    case (.date, _), (_, .date):
      guard let a = date, let b = other.date else { return nil }
      return order(a, b)
    default:
      guard let a = real, let b = other.real else { return nil }
      return order(a, b)
    }
  }

  private var date: Date? {
    switch self {
    case .date(let date): date
    case .string(let text): Timestamp(iso8601: text)?.date
    default: nil
    }
  }
}

extension Value {
  /// A value read through a mirror has only its own case in its layout, so its type is asked too.
  fileprivate func hasCase(named name: String) -> Bool {
    kind == .enumeration
      && (layout.cases.contains { $0.name.string == name }
        || enumCases(of: layout.type)?.contains { $0.name == name } == true)
  }
}

/// What is known of an operand before any state is seen.
enum OperandType: Equatable, CustomStringConvertible {
  case null, bool, number, string, uuid, date
  case stringLiteral(String)
  case caseLiteral(String)
  case actionName
  case composite(Layout)
  /// Under an existential or a custom mirror, so that only the value can tell.
  case unknown
  /// A part of a payload, which may be of another type in each action.
  case oneOf([OperandType])

  init(_ layout: Layout?) {
    let layout = layout?.unwrapped
    switch layout?.kind {
    case nil, .dynamic, .mirrored: self = .unknown
    case .leaf(let leaf):
      switch leaf.family {
      case .bool: self = .bool
      case .number: self = .number
      case .text: self = .string
      case .uuid: self = .uuid
      case .date: self = .date
      case .other: self = layout.map(Self.composite) ?? .unknown
      }
    default: self = layout.map(Self.composite) ?? .unknown
    }
  }

  var description: String {
    switch self {
    case .null: "nil"
    case .bool: "a Bool"
    case .number: "a number"
    case .string, .stringLiteral: "a string"
    case .uuid: "a UUID"
    case .date: "a date"
    case .caseLiteral(let name): "the case .\(name)"
    case .actionName: "an action's name"
    case .composite(let layout): layout.name.string
    case .unknown: "a value"
    case .oneOf(let types): Set(types.map(\.description)).sorted().joined(separator: " or ")
    }
  }

  var alternatives: [OperandType] { if case .oneOf(let types) = self { types } else { [self] } }

  /// What `contains` looks for in it: a text, an element or a key; `nil` if it has no parts.
  var member: OperandType? {
    switch self {
    case .string, .stringLiteral: .string
    case .unknown: .unknown
    case .composite(let layout) where layout.isCountable:
      OperandType(layout.kind.hasKeys && !layout.isIndexedByPosition ? layout.key : layout.element)
    default: nil
    }
  }

  var isOrdered: Bool {
    switch self {
    case .number, .string, .stringLiteral, .date, .unknown: true
    default: false
    }
  }

  /// Why a value of this type can never equal one of `other`; `nil` if it can.
  func objection(toEqualing other: OperandType, in log: Log? = nil) -> String? {
    let mismatch = "cannot compare \(self) with \(other)"
    switch (self, other) {
    case (.unknown, _), (_, .unknown), (.null, _), (_, .null): return nil
    case (.stringLiteral, .stringLiteral), (.string, .stringLiteral): return nil
    case (.stringLiteral, .caseLiteral), (.caseLiteral, .stringLiteral),
      (.caseLiteral, .caseLiteral):
      return mismatch
    case (.stringLiteral, _), (.caseLiteral, _):
      return other.objection(toEqualing: self, in: log)
    case (.actionName, .stringLiteral(let name)), (.actionName, .caseLiteral(let name)):
      return log?.objection(toAction: name)
    case (.uuid, .stringLiteral(let text)):
      return UUID(uuidString: text)?.uuidString == text
        ? nil : "\"\(text)\" is not a UUID in capitals"
    case (.date, .stringLiteral(let text)):
      return Timestamp(iso8601: text) != nil
        ? nil : "\"\(text)\" is not an ISO 8601 date with a zone"
    case (.composite(let layout), .caseLiteral(let name)) where layout.kind == .enumeration:
      let names = layout.cases.map(\.name.string)
      return names.contains(name)
        ? nil : "\(self) has no case '\(name)'" + names.suggestion(for: name)
    case (.composite(let a), .composite(let b)):
      return a == b
        ? nil
        : a.type == b.type ? "cannot compare values that have different fields ignored" : mismatch
    default: return self == other ? nil : mismatch
    }
  }
}

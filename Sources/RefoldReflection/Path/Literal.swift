/// A value written out in a path or an expression.
package enum Literal: Hashable, Codable, Sendable, CustomStringConvertible {
  case null
  case bool(Bool)
  case number(Decimal)
  case string(String)
  case enumCase(String)
  /// Any other value, known by its text. Such a one cannot be typed.
  case spelled(String)

  package init(_ value: Value, using arena: Arena) {
    switch value.kind {
    case .leaf(.bool): self = .bool(value.bool)
    case .leaf(.signed): self = .number(Decimal(value.signed))
    case .leaf(.unsigned): self = .number(Decimal(value.unsigned))
    case .leaf(.string), .leaf(.text), .leaf(.uuid): self = .string(value.string)
    default: self = .spelled(ByteBuffer.string { $0.append(value, using: arena) })
    }
  }

  package var description: String {
    switch self {
    case .null: "nil"
    case .bool(let bool): String(bool)
    case .number(let number): number.description
    case .string(let string): "\"\(string.escaped(.swiftLiteral))\""
    case .enumCase(let name): "." + name
    case .spelled(let text): text
    }
  }
}

/// A type that is compared and printed whole.
package enum Leaf: Sendable {
  case bool, signed, unsigned, double, float, decimal, string, date, uuid, data, duration
  /// Known by its text: `URL`, `Character`, `Substring`, a metatype.
  case text
  /// A `Symbol`, which is text that needs no quotes.
  case symbol
  /// `JSONValue`, which only a recording has.
  case json
  /// A number of unusual width, known by its description.
  case wideNumber

  package enum Family {
    case bool, number, text, uuid, date, other
  }

  init?(_ type: Any.Type) {
    let kind = TypeMetadata(type).kind
    if let standard = Leaf(standard: type) {
      self = standard
    } else if kind == .metatype || kind == .existentialMetatype {
      self = .text
    } else if kind == .structure, Self.isStandardNumber(type) {
      self = .wideNumber
    } else {
      return nil
    }
  }

  /// For the types that are known by their identity alone.
  package init?(standard type: Any.Type) {
    switch ObjectIdentifier(type) {
    case ObjectIdentifier(Bool.self): self = .bool
    case ObjectIdentifier(String.self): self = .string
    case ObjectIdentifier(Double.self), ObjectIdentifier(CGFloatIfAny.self): self = .double
    case ObjectIdentifier(Float.self): self = .float
    case ObjectIdentifier(Decimal.self): self = .decimal
    case ObjectIdentifier(Date.self): self = .date
    case ObjectIdentifier(UUID.self): self = .uuid
    case ObjectIdentifier(Data.self): self = .data
    case ObjectIdentifier(Duration.self): self = .duration
    case ObjectIdentifier(JSONValue.self): self = .json
    case ObjectIdentifier(Symbol.self), ObjectIdentifier(PartialSymbol.self): self = .symbol
    case ObjectIdentifier(Int.self), ObjectIdentifier(Int8.self), ObjectIdentifier(Int16.self),
      ObjectIdentifier(Int32.self), ObjectIdentifier(Int64.self):
      self = .signed
    case ObjectIdentifier(UInt.self), ObjectIdentifier(UInt8.self), ObjectIdentifier(UInt16.self),
      ObjectIdentifier(UInt32.self), ObjectIdentifier(UInt64.self):
      self = .unsigned
    case ObjectIdentifier(URL.self), ObjectIdentifier(Character.self),
      ObjectIdentifier(Substring.self), ObjectIdentifier(Unicode.Scalar.self),
      ObjectIdentifier(StaticString.self):
      self = .text
    default: return nil
    }
  }

  /// What people take it for, which decides how expressions, paths and masks treat it.
  package var family: Family {
    switch self {
    case .bool: .bool
    case .signed, .unsigned, .double, .float, .decimal, .duration, .wideNumber: .number
    case .string, .text, .symbol: .text
    case .uuid: .uuid
    case .date: .date
    case .data, .json: .other
    }
  }

  /// An enum that is imported from C has no names for its cases.
  init?(integerOfCEnum type: Any.Type) {
    func rawType<T: RawRepresentable>(of _: T.Type) -> Any.Type { T.RawValue.self }
    let size = TypeMetadata(type).size
    guard _typeName(type).hasPrefix("__C."), [1, 2, 4, 8].contains(size) else { return nil }
    let declared = (type as? any RawRepresentable.Type).flatMap { Leaf(rawType(of: $0)) }
    self = declared ?? (size < 4 ? .unsigned : .signed)
  }

  /// A user's own number type is left out: its description need not tell its values apart.
  private static func isStandardNumber(_ type: Any.Type) -> Bool {
    let name = _typeName(type, qualified: true)
    return (name.hasPrefix("Swift.") || name == "Foundation.CGFloat") && type is any Numeric.Type
  }
}

/// Text that stands for a value with no literal of its own, such as a key path.
struct Symbol: CustomStringConvertible {
  let description: String
}

/// As a `Symbol`, but different values may have the same one.
struct PartialSymbol: CustomStringConvertible {
  let description: String
}

#if canImport(Darwin)
  private typealias CGFloatIfAny = CGFloat
#else
  private typealias CGFloatIfAny = Double
#endif

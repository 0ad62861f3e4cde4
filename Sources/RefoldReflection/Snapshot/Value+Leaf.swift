/// Reading leaves. Each accessor is for the kinds of leaf that its name says.
extension Value {
  package var bool: Bool { slot.load(as: Bool.self) }
  package var double: Double { slot.unchecked.load(as: Double.self) }
  package var float: Float { slot.load(as: Float.self) }
  package var decimal: Decimal { slot.load(as: Decimal.self) }
  package var date: Date { slot.load(as: Date.self) }
  var data: Data { slot.load(as: Data.self) }
  /// `nil` for a decimal that only Foundation can compare.
  var trimmedDecimal: DecimalParts? { DecimalParts(storedIn: bytes)?.trimmed }

  /// A duration's seconds.
  package var seconds: Decimal {
    // `components` traps on a very long one. These two words are the type's frozen layout.
    let (low, high) = slot.unchecked.load(as: (UInt64, Int64).self)
    let attoseconds = Decimal(high) * (Decimal(UInt64.max) + 1) + Decimal(low)
    return Decimal(sign: .plus, exponent: -18, significand: attoseconds)
  }

  package var signed: Int64 {
    switch layout.size {
    case 1: Int64(slot.unchecked.load(as: Int8.self))
    case 2: Int64(slot.unchecked.load(as: Int16.self))
    case 4: Int64(slot.unchecked.load(as: Int32.self))
    default: slot.unchecked.load(as: Int64.self)
    }
  }

  package var unsigned: UInt64 {
    switch layout.size {
    case 1: UInt64(slot.unchecked.load(as: UInt8.self))
    case 2: UInt64(slot.unchecked.load(as: UInt16.self))
    case 4: UInt64(slot.unchecked.load(as: UInt32.self))
    default: slot.unchecked.load(as: UInt64.self)
    }
  }

  /// For a string, a UUID, a wide number, a symbol, or a leaf known by its text.
  package var string: String {
    if case .leaf(.string) = kind { return slot.load(as: String.self) }
    if kind == .leaf(.uuid) { return slot.load(as: UUID.self).uuidString }
    if layout.type == URL.self { return slot.load(as: URL.self).absoluteString }
    let value = loaded
    if let type = value as? Any.Type { return qualifiedName(of: type) }
    return String(describing: value)
  }
}

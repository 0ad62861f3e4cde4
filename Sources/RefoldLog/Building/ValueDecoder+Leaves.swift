/// Rebuilding the values that are written whole.
extension ValueDecoder {
  func build(_ leaf: Leaf, of layout: Layout, in target: Slot) throws {
    @inline(__always)
    func put<T>(_: T.Type, _ scalar: Scalar) throws {
      target.initialize(to: try decode(scalar) as T)
    }
    switch (leaf, layout.size) {
    case (.string, _): try put(String.self, .string)
    case (.bool, _): try put(Bool.self, .bool)
    case (.decimal, _):
      target.initialize(to: try nonFinite()?.isNaN == true ? Decimal.nan : decimal())
    case (.double, _): try put(Double.self, .double)
    case (.float, _): try put(Float.self, .float)
    case (.date, _): try put(Date.self, .date)
    case (.data, _): try put(Data.self, .data)
    case (.signed, 1): try put(Int8.self, .int8)
    case (.signed, 2): try put(Int16.self, .int16)
    case (.signed, 4): try put(Int32.self, .int32)
    case (.signed, _):
      target.initialize(
        to: layout.type == Int.self ? Int64(try integer(Int.self)) : try integer(Int64.self))
    case (.unsigned, 1): try put(UInt8.self, .uint8)
    case (.unsigned, 2): try put(UInt16.self, .uint16)
    case (.unsigned, 4): try put(UInt32.self, .uint32)
    case (.unsigned, _): try put(UInt64.self, .uint64)
    case (.uuid, _): target.initialize(to: try parsed(as: "a UUID", UUID.init(uuidString:)))
    case (.duration, _): target.initialize(to: try duration())
    case (.text, _): _ = layout.store(try text(of: layout.type), in: target)
    case (.wideNumber, _): _ = layout.store(try wideNumber(of: layout), in: target)
    case (.symbol, _), (.json, _): throw obstacle(.closure, in: layout)
    }
  }

  private func text(of type: Any.Type) throws -> Any {
    if type == URL.self { return try decode(.url) as URL }
    if type == Substring.self { return Substring(try decode(.string) as String) }
    return try parsed(as: "one character") { text -> Any? in
      if type == Character.self { return text.count == 1 ? text.first : nil }
      return Unicode.Scalar(text)
    }
  }

  /// Diffs write its seconds, and `Codable` its two words.
  private func duration() throws -> Swift.Duration {
    guard form != .value || node.kind != .array else { return try Swift.Duration(from: self) }
    return try number(Swift.Duration.self) { text in
      guard let seconds = text.decimal, abs(seconds) < Decimal(Int64.max) else { return nil }
      let parts = seconds.magnitude.description.split(separator: ".")
      let fraction = parts.count > 1 ? parts[1] : ""
      guard fraction.count <= 18, let whole = Int64(parts[0]),
        let attoseconds = Int64(fraction + String(repeating: "0", count: 18 - fraction.count))
      else { return nil }
      let length = Swift.Duration(secondsComponent: whole, attosecondsComponent: attoseconds)
      return seconds < 0 ? .zero - length : length
    }
  }

  private func wideNumber(of layout: Layout) throws -> Any {
    func whole<Integer: FixedWidthInteger>(_ type: Integer.Type) throws -> Any { try integer(type) }
    func floating<Number: BinaryFloatingPoint>(_ type: Number.Type) throws -> Any {
      if let special = nonFinite() { return Number(special) }
      return try number(type) { text in
        let exact = (type as? any LosslessStringConvertible.Type)?.init(text.spelling) as? Number
        return (exact ?? text.double.map { Number($0) }).flatMap { $0.isFinite ? $0 : nil }
      }
    }
    if let type = layout.type as? any FixedWidthInteger.Type { return try whole(type) }
    if let type = layout.type as? any BinaryFloatingPoint.Type { return try floating(type) }
    throw obstacle(.privateStorage, in: layout)
  }
}

/// Rebuilding the values that are written whole.
extension ValueDecoder {
  /// The leaf that a decoder reads itself for a type, as `JSONDecoder` does; `nil` where it calls `init(from:)`.
  static func scalar(_ type: Any.Type) -> Leaf? {
    switch Leaf(standard: type) {
    case .uuid, .duration, .symbol, .json, .wideNumber, nil: nil
    case .text: type == URL.self ? .text : nil
    case .bool, .signed, .unsigned, .double, .float, .decimal, .string, .date, .data:
      Leaf(standard: type)
    }
  }

  /// - Parameters:
  ///   - type: One that is this leaf.
  ///   - size: Its size, which tells integers apart.
  func build(_ leaf: Leaf, as type: Any.Type, size: Int, in target: Slot) throws {
    // Several types share some of these layouts.
    let target = target.unchecked
    switch (leaf, size) {
    case (.string, _): target.initialize(to: try string())
    case (.bool, _): target.initialize(to: try bool())
    case (.decimal, _):
      target.initialize(to: try nonFinite()?.isNaN == true ? Decimal.nan : decimal())
    case (.double, _): target.initialize(to: try nonFinite() ?? number(Double.self) { $0.double })
    case (.float, _):
      target.initialize(to: try nonFinite().map(Float.init) ?? number(Float.self) { $0.float })
    case (.date, _): target.initialize(to: try date())
    case (.data, _): target.initialize(to: try parsed(as: "base64") { Data(base64Encoded: $0) })
    case (.signed, 1): target.initialize(to: try integer(Int8.self))
    case (.signed, 2): target.initialize(to: try integer(Int16.self))
    case (.signed, 4): target.initialize(to: try integer(Int32.self))
    case (.signed, _):
      target.initialize(
        to: type == Int.self ? Int64(try integer(Int.self)) : try integer(Int64.self))
    case (.unsigned, 1): target.initialize(to: try integer(UInt8.self))
    case (.unsigned, 2): target.initialize(to: try integer(UInt16.self))
    case (.unsigned, 4): target.initialize(to: try integer(UInt32.self))
    case (.unsigned, _):
      target.initialize(
        to: type == UInt.self ? UInt64(try integer(UInt.self)) : try integer(UInt64.self))
    case (.uuid, _): target.initialize(to: try parsed(as: "a UUID", UUID.init(uuidString:)))
    case (.duration, _): target.initialize(to: try duration())
    case (.text, _): _ = Layout.of(type).store(try text(of: type), in: target)
    case (.wideNumber, _): _ = Layout.of(type).store(try wideNumber(of: .of(type)), in: target)
    case (.symbol, _), (.json, _): throw obstacle(.closure, in: .of(type))
    }
  }

  private func text(of type: Any.Type) throws -> Any {
    if type == URL.self { return try parsed(as: "a URL") { URL(string: $0) } }
    if type == Substring.self { return Substring(try string()) }
    return try parsed(as: "one character") { text -> Any? in
      if type == Character.self { return text.count == 1 ? text.first : nil }
      return Unicode.Scalar(text)
    }
  }

  /// Diffs write its seconds, and `Codable` its two words.
  private func duration() throws -> Swift.Duration {
    guard presence != .value || node.kind != .array else { return try Swift.Duration(from: self) }
    return try number(Swift.Duration.self) { $0.duration }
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

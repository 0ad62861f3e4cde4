/// The types that a decoder reads itself, as `JSONDecoder` does.
enum Scalar {
  case string, bool, decimal, double, float, date, data, url
  case int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64

  @inline(__always)
  init?(_ type: Any.Type) {
    switch ObjectIdentifier(type) {
    case ObjectIdentifier(String.self): self = .string
    case ObjectIdentifier(Int.self): self = .int
    case ObjectIdentifier(Bool.self): self = .bool
    case ObjectIdentifier(Double.self): self = .double
    case ObjectIdentifier(Float.self): self = .float
    case ObjectIdentifier(Int8.self): self = .int8
    case ObjectIdentifier(Int16.self): self = .int16
    case ObjectIdentifier(Int32.self): self = .int32
    case ObjectIdentifier(Int64.self): self = .int64
    case ObjectIdentifier(UInt.self): self = .uint
    case ObjectIdentifier(UInt8.self): self = .uint8
    case ObjectIdentifier(UInt16.self): self = .uint16
    case ObjectIdentifier(UInt32.self): self = .uint32
    case ObjectIdentifier(UInt64.self): self = .uint64
    case ObjectIdentifier(Decimal.self): self = .decimal
    case ObjectIdentifier(Date.self): self = .date
    case ObjectIdentifier(Data.self): self = .data
    case ObjectIdentifier(URL.self): self = .url
    default: return nil
    }
  }
}

extension ValueDecoder {
  /// - Precondition: `T` is the scalar's type.
  @inline(__always)
  func decode<T>(_ scalar: Scalar) throws -> T {
    @inline(__always)
    func result<Concrete>(_ value: Concrete) -> T { unsafeBitCast(value, to: T.self) }
    switch scalar {
    case .string: return result(try string())
    case .bool: return result(try bool())
    case .decimal: return result(try decimal())
    case .double: return result(try nonFinite() ?? number(Double.self) { $0.double })
    case .float: return result(try nonFinite().map(Float.init) ?? number(Float.self) { $0.float })
    case .date: return result(try date())
    case .data: return result(try parsed(as: "base64") { Data(base64Encoded: $0) })
    case .url: return result(try parsed(as: "a URL") { URL(string: $0) })
    case .int: return result(try integer(Int.self))
    case .int8: return result(try integer(Int8.self))
    case .int16: return result(try integer(Int16.self))
    case .int32: return result(try integer(Int32.self))
    case .int64: return result(try integer(Int64.self))
    case .uint: return result(try integer(UInt.self))
    case .uint8: return result(try integer(UInt8.self))
    case .uint16: return result(try integer(UInt16.self))
    case .uint32: return result(try integer(UInt32.self))
    case .uint64: return result(try integer(UInt64.self))
    }
  }

  func integer<Integer: FixedWidthInteger>(_ type: Integer.Type) throws -> Integer {
    try number(type) { $0.integer(type) }
  }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: Int128.Type) throws -> Int128 { try integer(type) }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: UInt128.Type) throws -> UInt128 { try integer(type) }

  var isString: Bool { form == .value && node.isText }

  @inline(__always)
  func decimal() throws -> Decimal {
    try number(Decimal.self) { $0.decimal }
  }

  private func string() throws -> String {
    guard isString else { throw wrongKind(for: String.self, expected: "a string") }
    return node.string
  }

  private func bool() throws -> Bool {
    guard node.kind == .true || node.kind == .false else {
      throw wrongKind(for: Bool.self, expected: "true or false")
    }
    return node.kind == .true
  }

  @inline(__always)
  func number<Number>(_ type: Number.Type, _ convert: (NumberText) -> Number?) throws
    -> Number
  {
    let node = node
    var bytes = node.bytes
    if node.kind != .number { bytes = try quotedNumber(for: type) }
    if let number = convert(NumberText(bytes)) { return number }
    throw corrupted(.inexact(bytes.string, type: "\(type)"))
  }

  private func quotedNumber(for type: Any.Type) throws -> Bytes {
    guard isLenient, isString else { throw wrongKind(for: type, expected: "a number") }
    guard let bytes = node.numberBytes else { throw corrupted(.notANumber(node.string)) }
    return bytes
  }

  @inline(__always)
  func nonFinite() -> Double? {
    isLenient && isString ? Self.nonFinite(named: node.string) : nil
  }

  private static func nonFinite(named name: String) -> Double? {
    switch name.lowercased() {
    case "nan": return .nan
    case "inf", "infinity", "+infinity": return .infinity
    case "-inf", "-infinity": return -.infinity
    default: return nil
    }
  }

  private func date() throws -> Date {
    guard isLenient, isString else {
      let number = try number(Double.self) { $0.double }
      let dates = withSession { $0.vocabulary.dates }
      if dates == nil, let rival = DateNumbers(rivalReadingOf: number) {
        let fault = DecodingFault.twoDates(node.bytes.string, number, rival: rival)
        withSession { $0.ambiguousDate = (node, fault) }
        throw corrupted(fault)
      }
      return Date(timeIntervalSinceReferenceDate: dates?.interval(of: number) ?? number)
    }
    guard let date = Date(lossless: node.string) else { throw corrupted(.notADate(node.string)) }
    return date
  }

  func parsed<Parsed>(as kind: String, _ parse: (String) -> Parsed?) throws -> Parsed {
    let text = try string()
    guard let parsed = parse(text) else { throw corrupted(.invalid(text, as: kind)) }
    return parsed
  }
}

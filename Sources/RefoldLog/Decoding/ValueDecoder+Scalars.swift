extension ValueDecoder {
  func integer<Integer: FixedWidthInteger>(_ type: Integer.Type) throws -> Integer {
    try number(type) { $0.integer(type) }
  }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: Int128.Type) throws -> Int128 { try integer(type) }

  @available(macOS 15, iOS 18, *)
  func decode(_ type: UInt128.Type) throws -> UInt128 { try integer(type) }

  var isString: Bool { presence == .value && node.isText }

  @inline(__always)
  func decimal() throws -> Decimal {
    try number(Decimal.self) { $0.decimal }
  }

  func string() throws -> String {
    guard isString else { throw wrongKind(for: String.self, expected: "a string") }
    return node.string
  }

  func bool() throws -> Bool {
    guard node.kind == .true || node.kind == .false else {
      throw wrongKind(for: Bool.self, expected: "true or false")
    }
    return node.kind == .true
  }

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

  func date() throws -> Date {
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

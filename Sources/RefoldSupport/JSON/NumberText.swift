/// The text of a JSON number, and the exact values it stands for.
@usableFromInline
package struct NumberText {
  private let bytes: Bytes
  private var isNegative: Bool = false
  /// The digits less leading and trailing zeros, if there are at most 19 of them.
  private var significand: UInt64 = 0
  private var digitCount: Int = 0
  /// The power of ten of the last significant digit.
  private var exponent: Int = 0

  /// - Parameter bytes: A number that the tokenizer accepts.
  package init(_ bytes: Bytes) {
    self.bytes = bytes
    // Zeros are counted as they come, with no branch for the processor to guess wrong.
    var (digits, count, places, trailingZeros) = (UInt64(0), 0, 0, 0)
    var (significand, isFraction) = (UInt64(0), false)
    for index in bytes.indices {
      let digit = bytes.memory[index] &- UInt8(ascii: "0")
      if digit < 10 {
        digits = digits &* 10 &+ UInt64(digit)
        significand = digit == 0 ? significand : digits
        trailingZeros = digit == 0 ? trailingZeros &+ 1 : 0
        count &+= count | Int(digit) == 0 ? 0 : 1
        places &+= isFraction ? 1 : 0
      } else if bytes[index] == UInt8(ascii: ".") {
        isFraction = true
      } else if bytes[index] == UInt8(ascii: "-") {
        isNegative = true
      } else {
        places -= Self.writtenExponent(bytes[(index + 1)...])
        break
      }
    }
    guard count > 0 else { return }
    self.significand = significand
    digitCount = count &- trailingZeros
    exponent = trailingZeros &- places
  }

  /// Applies `body` to the number that all of `text` spells; `nil` if it spells none.
  package static func reading<Result>(_ text: String, _ body: (NumberText) -> Result?) -> Result? {
    let buffer = ByteBuffer()
    buffer.append(verbatim: text)
    defer { withExtendedLifetime(buffer) {} }
    let bytes = buffer.zeroTerminated()
    var tokenizer = Tokenizer(reading: bytes)
    guard tokenizer.skipNumber(), tokenizer.position == bytes.count else { return nil }
    return body(NumberText(bytes))
  }

  package var spelling: String { bytes.string }

  /// `nil` if `Decimal` would round it.
  package var decimal: Decimal? {
    guard digitCount > 0 else { return Decimal() }
    if digitCount <= 38, exponent >= -128, exponent <= 127 {
      var parts = DecimalParts(low: significand, exponent: exponent, isNegative: isNegative)
      if digitCount > 19 {
        parts.low = 0
        for digit in significantDigits.utf8 { parts.append(digit: digit - UInt8(ascii: "0")) }
      }
      if let decimal = parts.decimal { return decimal }
    }
    guard digitCount <= 39, exponent >= -128, exponent <= 166 else { return nil }
    let padding = max(0, exponent - 127)
    let digits = significantDigits + String(repeating: "0", count: padding)
    guard let whole = Decimal(string: "\(isNegative ? "-" : "")\(digits)e\(exponent - padding)")
    else { return nil }
    if digits.utf8.count <= 38 { return whole }
    return Self.reading(whole.description) { $0.canonical } == canonical ? whole : nil
  }

  /// `nil` for a fraction, or a number out of the type's range.
  @inlinable @inline(__always)
  package func integer<Integer: FixedWidthInteger>(_: Integer.Type) -> Integer? {
    if let smallInteger { return Integer(exactly: smallInteger) }
    return integerDigits.flatMap { Integer($0) }
  }

  /// A whole number of up to 18 digits.
  @usableFromInline var smallInteger: Int64? {
    guard exponent >= 0, digitCount + exponent <= 18 else { return nil }
    var magnitude = Int64(significand)
    for _ in 0..<exponent { magnitude *= 10 }
    return isNegative ? -magnitude : magnitude
  }

  /// A whole number that the widest integer might hold.
  @usableFromInline var integerDigits: String? {
    guard exponent >= 0, digitCount + exponent <= 39 else { return nil }
    return (isNegative ? "-" : "") + significantDigits + String(repeating: "0", count: exponent)
  }

  /// The nearest `Double`; `nil` if that is infinite, or zero for a number that is not.
  package var double: Double? {
    guard digitCount <= 15, abs(exponent) <= 22 else { return inRange(Double(bytes.string)) }
    // Both operands are exact, so the one operation rounds correctly.
    var scale = 1.0
    for _ in 0..<abs(exponent) { scale *= 10 }
    let magnitude = exponent < 0 ? Double(significand) / scale : Double(significand) * scale
    return isNegative ? -magnitude : magnitude
  }

  package var float: Float? { inRange(Float(bytes.string)) }

  /// The same text for every spelling of one number.
  var canonical: String { "\(isNegative ? "-" : "")\(significantDigits)e\(exponent)" }

  private var significantDigits: String {
    let digits = bytes.lazy.filter { $0 >= UInt8(ascii: "0") }.drop { $0 == UInt8(ascii: "0") }
    return String(decoding: Array(digits.prefix(digitCount)), as: UTF8.self)
  }

  private func inRange<Number: BinaryFloatingPoint>(_ number: Number?) -> Number? {
    number.flatMap { $0.isFinite && ($0 != 0 || digitCount == 0) ? $0 : nil }
  }

  private static func writtenExponent(_ text: Slice<Bytes>) -> Int {
    let outOfAnyRange = 1 << 30
    let magnitude = text.reduce(0) { sum, byte in
      byte < UInt8(ascii: "0") ? sum : min(outOfAnyRange, sum * 10 + Int(byte) - 0x30)
    }
    return text.first == UInt8(ascii: "-") ? -magnitude : magnitude
  }
}

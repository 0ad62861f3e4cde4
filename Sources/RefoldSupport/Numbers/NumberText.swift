/// The text of a JSON number, and the exact values it stands for.
@usableFromInline
package struct NumberText {
  /// What a number has before any `e`.
  private struct Mantissa {
    /// As one whole number, which wraps around past 19 digits.
    var digits: UInt64 = 0
    var point: Int?
    var end: Int = 0

    @inline(__always)
    init(startOf bytes: Bytes) {
      for byte in bytes.memory {
        let digit = byte &- UInt8(ascii: "0")
        if digit < 10 {
          digits = digits &* 10 &+ UInt64(digit)
        } else if byte == UInt8(ascii: ".") {
          point = end
        } else if byte != UInt8(ascii: "-") {
          break
        }
        end &+= 1
      }
    }
  }

  private let bytes: Bytes
  private var isNegative: Bool = false
  /// The digits less leading and trailing zeros, if there are at most 19 of them.
  private var significand: UInt64 = 0
  private var digitCount: Int = 0
  /// The power of ten of the last significant digit.
  private var exponent: Int = 0

  /// - Parameter bytes: A number that the tokenizer accepts.
  @inline(__always)
  package init(_ bytes: Bytes) {
    self.bytes = bytes
    let mantissa = Mantissa(startOf: bytes)
    isNegative = bytes[0] == UInt8(ascii: "-")
    // The sign and the point sort below the digits.
    var (first, last) = (0, mantissa.end)
    while last > 0, bytes[last &- 1] <= UInt8(ascii: "0") { last &-= 1 }
    guard last > 0 else { return }
    while bytes[first] <= UInt8(ascii: "0") { first &+= 1 }
    let point = mantissa.point ?? mantissa.end
    significand = (last == mantissa.end ? mantissa : Mantissa(startOf: bytes.part(..<last))).digits
    digitCount = last &- first &- (first < point && point < last ? 1 : 0)
    exponent = point &- last &+ (point < last ? 1 : 0)
    if mantissa.end < bytes.count { exponent += Self.writtenExponent(bytes[(mantissa.end + 1)...]) }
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
    guard digitCount <= 38, exponent >= -128, exponent <= 127 else { return parsedDecimal() }
    let parts =
      digitCount <= 19
      ? DecimalParts(low: significand, exponent: exponent, isNegative: isNegative) : longParts()
    return parts.decimal ?? parsedDecimal()
  }

  private func longParts() -> DecimalParts {
    var parts = DecimalParts(low: 0, exponent: exponent, isNegative: isNegative)
    for digit in significantDigits.utf8 { parts.append(digit: digit - UInt8(ascii: "0")) }
    return parts
  }

  /// By Foundation, which takes a microsecond.
  private func parsedDecimal() -> Decimal? {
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

  /// So many seconds; `nil` if a `Duration` would round them, or could not count them.
  package var duration: Swift.Duration? {
    guard let seconds = decimal else { return nil }
    let parts = seconds.magnitude.description.split(separator: ".")
    let fraction = parts.count > 1 ? parts[1] : ""
    guard fraction.count <= 18, let whole = Int64(parts[0]),
      let attoseconds = Int64(fraction + String(repeating: "0", count: 18 - fraction.count))
    else { return nil }
    let length = Swift.Duration(secondsComponent: whole, attosecondsComponent: attoseconds)
    return seconds < 0 ? .zero - length : length
  }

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

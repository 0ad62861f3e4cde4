/// A `Decimal` as its sign, its 128 bits of digits and its power of ten.
///
/// Foundation takes a microsecond to describe one, to read a long one, or to compare across exponents.
package struct DecimalParts: Equatable {
  package var high: UInt64 = 0
  package var low: UInt64
  package var exponent: Int
  package var isNegative: Bool

  /// The same number without trailing zeros, so that equal numbers have equal parts; `nil` for one
  /// of more than 64 bits.
  package var trimmed: DecimalParts? {
    guard high == 0 else { return nil }
    guard low != 0 else { return DecimalParts(low: 0, exponent: 0, isNegative: false) }
    var parts = self
    while parts.low % 10 == 0 {
      parts.low /= 10
      parts.exponent &+= 1
    }
    return parts
  }

  /// Other modules would reach a synthesized one only through its protocol.
  package static func == (a: DecimalParts, b: DecimalParts) -> Bool {
    (a.low, a.high, a.exponent) == (b.low, b.high, b.exponent) && a.isNegative == b.isNegative
  }

  /// `nil` if this Foundation stores its decimals in no known way.
  ///
  /// - Precondition: The digits are not zero and do not end in one, and the exponent fits in a byte.
  var decimal: Decimal? { DecimalStorage.current?.decimal(of: self) }

  /// Makes the digits ten times as large, and adds one more.
  ///
  /// - Precondition: There are fewer than 38.
  mutating func append(digit: UInt8) {
    let product = low.multipliedFullWidth(by: 10)
    let (sum, carries) = product.low.addingReportingOverflow(UInt64(digit))
    (high, low) = (high * 10 + product.high + (carries ? 1 : 0), sum)
  }
}

extension DecimalParts {
  /// `nil` for NaN, or if this Foundation stores its decimals in no known way.
  ///
  /// - Parameter bytes: A decimal's own.
  package init?(storedIn bytes: Bytes) {
    guard let parts = DecimalStorage.current?.parts(in: bytes) else { return nil }
    self = parts
  }
}

extension ByteBuffer {
  /// Appends a decimal as it describes itself. Returns false, and appends nothing, for one that is too long.
  package func append(_ decimal: DecimalParts) -> Bool {
    let limb: UInt64 = 10_000_000_000_000_000_000
    guard decimal.high < limb else { return false }
    guard decimal.high | decimal.low != 0 else {
      append("0")
      return true
    }
    if decimal.isNegative { append("-") }
    var places = max(0, -decimal.exponent)
    if decimal.high == 0 {
      append(digits: decimal.low, width: places &+ 1)
    } else {
      let (upper, lower) = limb.dividingFullWidth((decimal.high, decimal.low))
      append(digits: upper, width: places + 1 - 19)
      append(digits: lower, width: 19)
    }
    append(UInt8(ascii: "0"), times: decimal.exponent)
    while places > 0, lastByte == UInt8(ascii: "0") {
      truncate(to: count &- 1)
      places &-= 1
    }
    if places > 0 { insert(UInt8(ascii: "."), beforeLast: places) }
    return true
  }
}

/// Where a `Decimal` keeps its parts. Foundation has no public way to get at the digits.
///
/// It starts with an exponent byte and a byte of flags. The digits are 16-bit words from the fifth byte on.
private struct DecimalStorage {
  private typealias Fields = (
    exponent: Int8, flags: UInt8, unused: UInt16, digits: (UInt32, UInt32, UInt32, UInt32)
  )

  /// Whichever of Apple's and swift-foundation's agrees with Foundation on some probes.
  static let current: DecimalStorage? = [
    DecimalStorage(wordCountShift: 0, signMask: 0x10, compactMask: 0x20),
    DecimalStorage(wordCountShift: 4, signMask: 0x08, compactMask: 0x04),
  ].first(where: \.agreesOnProbes)

  let wordCountShift: UInt8
  let signMask: UInt8
  let compactMask: UInt8

  @inline(__always)
  func parts(in bytes: Bytes) -> DecimalParts? {
    let wordCount = Int(bytes[1] &>> wordCountShift & 0xF)
    let isNegative = bytes[1] & signMask != 0
    // A negative number with no words is NaN.
    guard wordCount <= 8, wordCount > 0 || !isNegative else { return nil }
    func limb(at offset: Int, wordCount: Int) -> UInt64 {
      let unused = wordCount < 4 ? UInt64.max &<< UInt64(truncatingIfNeeded: 16 &* wordCount) : 0
      return bytes.load(as: UInt64.self, at: offset) & ~unused
    }
    return DecimalParts(
      high: wordCount > 4 ? limb(at: 12, wordCount: wordCount &- 4) : 0,
      low: limb(at: 4, wordCount: wordCount), exponent: Int(Int8(bitPattern: bytes[0])),
      isNegative: isNegative)
  }

  @inline(__always)
  func decimal(of parts: DecimalParts) -> Decimal {
    let bitCount =
      parts.high == 0 ? 64 &- parts.low.leadingZeroBitCount : 128 &- parts.high.leadingZeroBitCount
    let wordCount = UInt8(truncatingIfNeeded: (bitCount &+ 15) / 16)
    func half(_ limb: UInt64) -> UInt32 { UInt32(truncatingIfNeeded: limb) }
    let fields: Fields = (
      Int8(parts.exponent),
      wordCount &<< wordCountShift | compactMask | (parts.isNegative ? signMask : 0), 0,
      (half(parts.low), half(parts.low >> 32), half(parts.high), half(parts.high >> 32))
    )
    return unsafeBitCast(fields, to: Decimal.self)
  }

  private var agreesOnProbes: Bool {
    guard MemoryLayout<Decimal>.size == MemoryLayout<Fields>.size else { return false }
    func read(_ decimal: Decimal) -> DecimalParts? {
      withUnsafeBytes(of: decimal) { parts(in: Bytes($0.assumingMemoryBound(to: UInt8.self))) }
    }
    let probes = [
      DecimalParts(low: 7, exponent: -100, isNegative: true),
      DecimalParts(low: 0x1_0001, exponent: 100, isNegative: false),
      DecimalParts(high: 3, low: 0x0123_4567_89AB_CDEF, exponent: -2, isNegative: true),
    ]
    let isEachRight = probes.allSatisfy { probe in
      let digits = Decimal(probe.high) * (Decimal(UInt64.max) + 1) + Decimal(probe.low)
      let expected = Decimal(
        sign: probe.isNegative ? .minus : .plus, exponent: probe.exponent, significand: digits)
      let flags = [expected, decimal(of: probe)].map { unsafeBitCast($0, to: Fields.self).flags }
      return read(expected) == probe && flags[0] == flags[1]
    }
    return isEachRight && read(.nan) == nil && read(0)?.low == 0
  }
}

/// A `Decimal` whose digits fit in 64 bits, without trailing zeros.
///
/// `Decimal.description` takes a microsecond, and so does comparing across exponents.
struct SmallDecimal: Equatable {
  var digits: UInt64
  var exponent: Int
  var isNegative: Bool
}

extension SmallDecimal {
  /// `nil` also if this Foundation stores its decimals in no known way.
  init?(_ value: Value) {
    guard let small = DecimalStorage.current?.read(value.decimal) else { return nil }
    self = small
  }
}

/// Where a `Decimal` keeps its parts. Foundation has no public way to read the digits.
///
/// It starts with an exponent byte and a byte of flags. The digits are 16-bit words from the fifth byte on.
private struct DecimalStorage {
  /// Whichever of Apple's and swift-foundation's reads probe values rightly.
  static let current: DecimalStorage? = [
    DecimalStorage(wordCountShift: 0, signMask: 0x10),
    DecimalStorage(wordCountShift: 4, signMask: 0x08),
  ].first(where: \.readsProbes)

  let wordCountShift: UInt8
  let signMask: UInt8

  func read(_ decimal: Decimal) -> SmallDecimal? {
    let (exponent, flags, words) = withUnsafeBytes(of: decimal) {
      (Int8(bitPattern: $0[0]), $0[1], $0.loadUnaligned(fromByteOffset: 4, as: UInt64.self))
    }
    let wordCount = flags &>> wordCountShift & 0xF
    let isNegative = flags & signMask != 0
    // A negative number with no words is NaN.
    guard wordCount <= 4, wordCount > 0 || !isNegative else { return nil }
    var small = SmallDecimal(
      digits: words & ~(UInt64.max << (16 * wordCount)), exponent: Int(exponent),
      isNegative: isNegative)
    guard small.digits != 0 else { return SmallDecimal(digits: 0, exponent: 0, isNegative: false) }
    while small.digits % 10 == 0 {
      small.digits /= 10
      small.exponent += 1
    }
    return small
  }

  private var readsProbes: Bool {
    let probes = [
      SmallDecimal(digits: 0, exponent: 0, isNegative: false),
      SmallDecimal(digits: 7, exponent: -100, isNegative: true),
      SmallDecimal(digits: 0x1_0001, exponent: 100, isNegative: false),
      SmallDecimal(digits: 0x0123_4567_89AB_CDEF, exponent: -2, isNegative: true),
    ]
    let isEachRead = probes.allSatisfy { probe in
      let sign: FloatingPointSign = probe.isNegative ? .minus : .plus
      return read(Decimal(sign: sign, exponent: probe.exponent, significand: Decimal(probe.digits)))
        == probe
    }
    return isEachRead && read(.nan) == nil && read(Decimal(UInt64.max) * 7) == nil
  }
}

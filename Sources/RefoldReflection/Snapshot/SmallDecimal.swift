/// A `Decimal` whose digits fit in 64 bits, without trailing zeros.
///
/// `Decimal.description` takes a microsecond, and so does comparing across exponents.
struct SmallDecimal: Equatable {
  var digits: UInt64
  var exponent: Int
  var isNegative: Bool

  init?(_ value: Value) {
    // Foundation has no public way to read the digits. These bytes are only a guess at them,
    // which is kept if public operations confirm it.
    digits = value.address.loadUnaligned(fromByteOffset: 4, as: UInt64.self)
    let decimal = value.decimal
    let (sign, power) = (decimal.sign, decimal.exponent)
    guard Decimal(sign: sign, exponent: power, significand: Decimal(digits)) == decimal,
      digits != 0 || decimal.isZero
    else { return nil }
    exponent = digits == 0 ? 0 : power
    isNegative = digits != 0 && sign == .minus
    while digits != 0, digits % 10 == 0 {
      digits /= 10
      exponent += 1
    }
  }
}

/// ISO 8601, read and written here because Foundation takes longer over a date than Refold does over
/// a whole action, rounds fractions, and uses the Julian calendar before 1582.
extension Timestamp {
  /// Foundation writes `distantPast` so, and apps test for it. In ISO's own calendar this is two days later.
  fileprivate static var distantPastText: StaticString { "0001-01-01T00:00:00Z" }

  package init?(iso8601 text: String, isJulian: Bool = false) {
    guard let timestamp = text.borrowingBytes({ Timestamp(iso8601: $0, isJulian: isJulian) }) else {
      return nil
    }
    self = timestamp
  }

  /// Reads `2027-01-02T09:00:00.759Z`, `20270102T0900+01` and the like. The zone is required:
  /// without it the moment is a guess.
  ///
  /// - Parameter isJulian: Reads a day before the reform of 1582 as Foundation writes it.
  package init?(iso8601 text: Bytes, isJulian: Bool = false) {
    var reader = DigitReader(text: text)
    guard let century = reader.pair(upTo: 99), let year = reader.pair(upTo: 99) else { return nil }
    let isExtended = reader.skip("-")
    guard let month = reader.pair(upTo: 12), reader.skip("-") == isExtended,
      let day = reader.pair(upTo: 31), reader.skip("T") || reader.skip("t") || reader.skip(" "),
      let hour = reader.pair(upTo: 23), reader.skip(":") == isExtended,
      let minute = reader.pair(upTo: 59),
      let days = CalendarDay(year: century * 100 + year, month: month, day: day)
        .daysSince2001(isJulian: isJulian || text.equals(Bytes(Self.distantPastText)))
    else { return nil }
    var (second, fraction) = (0, Bytes())
    if isExtended ? reader.skip(":") : reader.isAtDigit {
      guard let written = reader.pair(upTo: 60) else { return nil }
      second = written
      if reader.skip(".") || reader.skip(",") { fraction = reader.digits() }
    }
    guard let offset = reader.zone(), reader.isAtEnd else { return nil }
    secondsFromUTC = Int32(truncatingIfNeeded: offset)
    sinceReferenceDate = Self.nearestDouble(
      toSeconds: days * 86400 + hour * 3600 + minute * 60 + second - offset, fraction: fraction)
  }

  private static func nearestDouble(toSeconds seconds: Int, fraction: Bytes) -> Double {
    guard fraction.count <= 4 else {
      let digits = Decimal(string: "0." + String(decoding: fraction.prefix(30), as: UTF8.self))
      return Double((Decimal(seconds) + (digits ?? 0)).description) ?? Double(seconds)
    }
    var (scaled, scale) = (seconds, 1)
    for digit in fraction { (scaled, scale) = (scaled * 10 + Int(digit &- 0x30), scale * 10) }
    return Double(scaled) / Double(scale)
  }
}

extension ByteBuffer {
  /// Appends a time on its own clock, with as many digits of a second as tell it from every other.
  /// Returns false, and appends nothing, for one that has no such spelling.
  ///
  /// - Parameter fewestDigits: Pads the fraction with zeros.
  package func append(iso8601 time: Timestamp, fewestDigits: Int = 0) -> Bool {
    let interval = time.sinceReferenceDate
    let distantPast = Date.distantPast.timeIntervalSinceReferenceDate
    if interval == distantPast {
      append(Timestamp.distantPastText)
      return true
    }
    // Swift describes a smaller number with an exponent.
    guard interval > distantPast, interval == 0 || abs(interval) >= 1e-4 else { return false }
    let seconds = Int(interval.rounded(.down))
    let local = seconds + Int(time.secondsFromUTC)
    let secondOfDay = (local % 86400 + 86400) % 86400
    let day = CalendarDay(daysSince2001: (local - secondOfDay) / 86400)
    append(digits: UInt64(day.year), width: 4)
    append(day.month, after: "-")
    append(day.day, after: "-")
    append(secondOfDay / 3600, after: "T")
    append(secondOfDay / 60 % 60, after: ":")
    append(secondOfDay % 60, after: ":")
    let looksLikeDistantPast = interval == distantPast + 2 * 86400
    append(fractionOf: interval, fewestDigits: max(fewestDigits, looksLikeDistantPast ? 1 : 0))
    let zoneMinutes = abs(Int(time.secondsFromUTC)) / 60
    guard zoneMinutes != 0 else {
      append("Z")
      return true
    }
    append(zoneMinutes / 60, after: time.secondsFromUTC < 0 ? "-" : "+")
    append(zoneMinutes % 60, after: ":")
    return true
  }

  private func append(_ pair: Int, after separator: StaticString) {
    append(separator)
    append(pair: UInt64(pair))
  }

  private func append(fractionOf interval: Double, fewestDigits: Int) {
    let shortest = interval == interval.rounded() ? "" : interval.description
    let digits = shortest.utf8.drop { $0 != UInt8(ascii: ".") }.dropFirst()
    let count = digits.count
    if max(count, fewestDigits) > 0 { append(".") }
    for (place, digit) in zip(1..., digits) {
      // Before 2001 the digits count back from the next second, so they are taken from 1.
      let complement = UInt8(ascii: "9") - digit + UInt8(ascii: "0") + (place == count ? 1 : 0)
      append(byte: interval < 0 ? complement : digit)
    }
    append(UInt8(ascii: "0"), times: fewestDigits - count)
  }
}

private struct DigitReader {
  let text: Bytes
  var position: Int = 0

  var isAtEnd: Bool { position == text.count }
  var isAtDigit: Bool { position < text.count && text[position] &- 0x30 < 10 }

  @inline(__always)
  mutating func skip(_ mark: Unicode.Scalar) -> Bool {
    guard position < text.count, text[position] == mark.value else { return false }
    position &+= 1
    return true
  }

  /// A number of two digits.
  @inline(__always)
  mutating func pair(upTo limit: Int) -> Int? {
    guard position &+ 2 <= text.count else { return nil }
    let (tens, units) = (text[position] &- 0x30, text[position &+ 1] &- 0x30)
    position &+= 2
    let number = Int(tens) &* 10 &+ Int(units)
    return tens < 10 && units < 10 && number <= limit ? number : nil
  }

  @inline(__always)
  mutating func digits() -> Bytes {
    let start = position
    while isAtDigit { position &+= 1 }
    return text.part(start..<position)
  }

  /// In seconds from UTC.
  @inline(__always)
  mutating func zone() -> Int? {
    // `Date.description` puts a space before the zone.
    _ = skip(" ")
    if skip("Z") || skip("z") { return 0 }
    let sign = skip("+") ? 1 : skip("-") ? -1 : 0
    guard sign != 0, let hours = pair(upTo: 23) else { return nil }
    guard skip(":") || !isAtEnd else { return sign * hours * 3600 }
    return pair(upTo: 59).map { sign * (hours * 3600 + $0 * 60) }
  }
}

extension ByteBuffer {
  /// `09:00:01.950`, on the clock that the log was written in.
  package func append(timeOfDay time: Timestamp) {
    let milliseconds = UInt64(time.millisecondOfDay)
    append(pair: milliseconds / 3_600_000)
    append(":")
    append(pair: milliseconds / 60_000 % 60)
    append(":")
    append(pair: milliseconds / 1000 % 60)
    append(".")
    append(digits: milliseconds % 1000, width: 3)
  }
}

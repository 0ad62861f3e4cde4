/// A moment, with the time zone that it was written in.
package struct Timestamp: Equatable, Codable, BitwiseCopyable, Sendable {
  package var sinceReferenceDate: Double
  package var secondsFromUTC: Int32 = 0

  package var date: Date { Date(timeIntervalSinceReferenceDate: sinceReferenceDate) }

  /// Milliseconds since 2001 began on the clock of its own time zone.
  package var localMilliseconds: Int {
    Int((sinceReferenceDate * 1000).rounded()) + Int(secondsFromUTC) * 1000
  }

  /// The time of day on that clock, in milliseconds.
  package var millisecondOfDay: Int {
    let day = 86_400_000
    return (localMilliseconds % day + day) % day
  }

  /// `nil` outside the years 1 to 9999.
  package init?(sinceReferenceDate: Double) {
    guard sinceReferenceDate > -6.4e10, sinceReferenceDate < 2.524e11 else { return nil }
    self.sinceReferenceDate = sinceReferenceDate
  }

  package init?(iso8601 text: String) {
    guard let timestamp = text.borrowingBytes({ Timestamp(iso8601: $0) }) else { return nil }
    self = timestamp
  }

  /// Reads `2027-01-02T09:00:00.759Z`. The zone is required: without it the moment is a guess.
  ///
  /// Foundation's parser takes longer than decoding the whole action, and rounds fractions.
  package init?(iso8601 text: Bytes) {
    @inline(__always)
    func number(at index: Int, after separator: Unicode.Scalar? = nil, upTo limit: Int) -> Int? {
      guard index &+ 2 <= text.count else { return nil }
      if let separator, text[index &- 1] != separator.value { return nil }
      let (tens, units) = (text[index] &- 0x30, text[index &+ 1] &- 0x30)
      let number = Int(tens) &* 10 &+ Int(units)
      return tens < 10 && units < 10 && number <= limit ? number : nil
    }
    guard let century = number(at: 0, upTo: 99), let year = number(at: 2, upTo: 99),
      let month = number(at: 5, after: "-", upTo: 12),
      let day = number(at: 8, after: "-", upTo: 31),
      let hour = number(at: 11, upTo: 23), text[10] == 0x20 || text[10] == UInt8(ascii: "T"),
      let minute = number(at: 14, after: ":", upTo: 59),
      let second = number(at: 17, after: ":", upTo: 60),
      let days = Self.daysSince2001(year: century * 100 + year, month: month, day: day)
    else { return nil }

    var zone = 19
    if zone < text.count, text[zone] == UInt8(ascii: ".") {
      repeat { zone += 1 } while zone < text.count && text[zone] &- 0x30 < 10
    }
    let fraction = text.part(min(20, zone)..<zone)
    // `Date.description` puts a space before the zone.
    if zone < text.count, text[zone] == 0x20 { zone += 1 }
    guard zone < text.count else { return nil }
    if text[zone] != UInt8(ascii: "Z") || zone + 1 != text.count {
      let length = text.count - zone
      let minutes =
        length == 3 ? 0 : number(at: text.count - 2, after: length == 6 ? ":" : nil, upTo: 59)
      guard length == 3 || length == 5 || length == 6, let minutes,
        let hours = number(at: zone + 1, upTo: 23),
        text[zone] == UInt8(ascii: "+") || text[zone] == UInt8(ascii: "-")
      else { return nil }
      secondsFromUTC = Int32(hours * 3600 + minutes * 60) * (text[zone] == 0x2D ? -1 : 1)
    }
    let seconds = days * 86400 + hour * 3600 + minute * 60 + second - Int(secondsFromUTC)
    sinceReferenceDate = Self.nearestDouble(toSeconds: seconds, fraction: fraction)
  }

  private static func nearestDouble(toSeconds seconds: Int, fraction: Bytes)
    -> Double
  {
    guard fraction.count <= 4 else {
      let digits = Decimal(string: "0." + String(decoding: fraction.prefix(30), as: UTF8.self))
      return Double((Decimal(seconds) + (digits ?? 0)).description) ?? Double(seconds)
    }
    var (scaled, scale) = (seconds, 1)
    for digit in fraction { (scaled, scale) = (scaled * 10 + Int(digit &- 0x30), scale * 10) }
    return Double(scaled) / Double(scale)
  }

  private static func daysSince2001(year: Int, month: Int, day: Int) -> Int? {
    // Foundation writes dates before the Gregorian reform, such as `distantPast`, as Julian ones.
    let isJulian = (year, month, day) < (1582, 10, 15)
    @inline(__always)
    func dayNumber(month: Int) -> Int {
      // Unsigned numbers divide quicker.
      let years = UInt32(truncatingIfNeeded: year &+ 4800 &- (month < 3 ? 1 : 0))
      let sinceMarch = UInt32(truncatingIfNeeded: month < 3 ? month &+ 9 : month &- 3)
      let days = (153 &* sinceMarch &+ 2) / 5 &+ 365 &* years &+ years / 4
      return Int(isJulian ? days &- 38 : days &+ years / 400 &- years / 100)
    }
    guard month >= 1, day >= 1,
      day <= 28 || day <= dayNumber(month: month + 1) - dayNumber(month: month)
    else { return nil }
    return dayNumber(month: month) + day - 2_483_956
  }
}

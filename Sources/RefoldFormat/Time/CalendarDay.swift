/// A day of the years 0 to 9999, in the Gregorian calendar, which ISO 8601 carries back before 1582.
struct CalendarDay {
  /// Day numbers count from a 1 March so long ago that none is negative, and a leap day ends its year.
  private static var firstYear: Int { -4800 }
  private static var numberOfLastDayOf2000: Int { 2_483_956 }

  var year: Int
  var month: Int
  var day: Int

  /// `nil` if the month has no such day.
  ///
  /// - Parameter isJulian: Reads a day before the reform of 1582 in the Julian calendar.
  @inline(__always)
  func daysSince2001(isJulian: Bool = false) -> Int? {
    let isJulian = isJulian && (year, month, day) < (1582, 10, 15)
    @inline(__always)
    func dayNumber(month: Int) -> Int {
      // Unsigned numbers divide quicker.
      let years = UInt32(truncatingIfNeeded: year &- Self.firstYear &- (month < 3 ? 1 : 0))
      let sinceMarch = UInt32(truncatingIfNeeded: month < 3 ? month &+ 9 : month &- 3)
      let days = (153 &* sinceMarch &+ 2) / 5 &+ 365 &* years &+ years / 4
      return Int(isJulian ? days &- 38 : days &+ years / 400 &- years / 100)
    }
    guard month >= 1, day >= 1,
      day <= 28 || day <= dayNumber(month: month + 1) - dayNumber(month: month)
    else { return nil }
    return dayNumber(month: month) + day - Self.numberOfLastDayOf2000
  }
}

extension CalendarDay {
  init(daysSince2001 days: Int) {
    let number = days + Self.numberOfLastDayOf2000 - 1
    let centuries = (4 * number + 3) / 146_097
    let dayOfCentury = number - 146_097 * centuries / 4
    let years = (4 * dayOfCentury + 3) / 1461
    let dayOfYear = dayOfCentury - 1461 * years / 4
    let sinceMarch = (5 * dayOfYear + 2) / 153
    day = dayOfYear - (153 * sinceMarch + 2) / 5 + 1
    month = (sinceMarch + 2) % 12 + 1
    year = Self.firstYear + 100 * centuries + years + sinceMarch / 10
  }
}

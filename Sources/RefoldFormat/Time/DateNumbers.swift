/// What a number means where it stands for a date.
package enum DateNumbers: String, CaseIterable, Codable, Sendable {
  /// Seconds since 2001, which `JSONEncoder` writes.
  case foundation = "2001"
  /// Seconds since 1970, or milliseconds if that many seconds would pass the year 4000.
  case unix
  case unixMilliseconds = "unix-ms"

  private static let epochOffset: Double = Date.timeIntervalBetween1970AndReferenceDate
  /// The years 2001 to 2099, in seconds since 2001.
  private static let likelyDates: Range<Double> = 0..<3_124_137_600

  /// A little past `distantFuture`, whether counted from 1970 or from 2001.
  private static let mostSeconds: Double = 6.5e10
  /// The last day of the year 9999 in Unix seconds, which servers use for "never".
  private static let never: Range<Double> = 253_402_214_400..<253_402_300_800

  /// The Unix reading of a number, if that gives a date in this century, or Foundation's gives none.
  package init?(rivalReadingOf number: Double) {
    if Self.likelyDates.contains(number - Self.epochOffset) {
      self = .unix
    } else if abs(number) > Self.mostSeconds {
      self = .unixMilliseconds
    } else {
      return nil
    }
  }

  /// In seconds since 2001.
  package func interval(of number: Double) -> Double {
    guard self != .foundation else { return number }
    guard self == .unix, abs(number) <= Self.mostSeconds || Self.never.contains(number) else {
      return (number - Self.epochOffset * 1000) / 1000
    }
    // Without the rounding, the larger number's error would show as digits of the smaller.
    return ((number - Self.epochOffset) * 1e6).rounded() / 1e6
  }
}

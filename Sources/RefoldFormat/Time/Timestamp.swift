/// A moment, with the time zone that it was written in.
package struct Timestamp: Equatable, Codable, BitwiseCopyable, Sendable {
  package var sinceReferenceDate: Double
  package var secondsFromUTC: Int32 = 0

  package var date: Date { Date(timeIntervalSinceReferenceDate: sinceReferenceDate) }

  /// Milliseconds since 2001 began on the clock of its own time zone.
  private var localMilliseconds: Int {
    Int((sinceReferenceDate * 1000).rounded()) + Int(secondsFromUTC) * 1000
  }

  /// The time of day on that clock, in milliseconds.
  package var millisecondOfDay: Int {
    let day = 86_400_000
    return (localMilliseconds % day + day) % day
  }

  /// `nil` well before the year 1, or after the first months of 9999.
  package init?(sinceReferenceDate: Double) {
    guard sinceReferenceDate > -6.4e10, sinceReferenceDate < 2.524e11 else { return nil }
    self.sinceReferenceDate = sinceReferenceDate
  }

  /// To the millisecond. A date that ISO 8601 cannot spell gives the start of 2001.
  package init(rounding date: Date) {
    let rounded = (date.timeIntervalSinceReferenceDate * 1000).rounded() / 1000
    let isSpellable =
      rounded >= Date.distantPast.timeIntervalSinceReferenceDate
      && Timestamp(sinceReferenceDate: rounded) != nil
    sinceReferenceDate = isSpellable ? rounded : 0
  }

  /// Reads a record's time that is a number: seconds since 2001, or Unix seconds or milliseconds.
  ///
  /// The three can be told apart, since no record is from the future, nor is a Unix time from before 2001.
  package init?(recordTime number: Double) {
    let isSince2001 = number < Self.latestRecordTime
    let readings = [DateNumbers.unix, .unixMilliseconds].lazy.map { $0.interval(of: number) }
    guard
      let interval = isSince2001
        ? number : readings.first(where: (0..<Self.latestRecordTime).contains)
    else { return nil }
    self.init(sinceReferenceDate: interval)
  }

  /// Tomorrow, but 2032 at the least, so that a clock that is behind changes no reading.
  private static let latestRecordTime: Double = max(
    Date.timeIntervalBetween1970AndReferenceDate, Date().timeIntervalSinceReferenceDate + 86400)
}

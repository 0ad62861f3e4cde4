/// A place in a log as a person names it: a step, or a recorded time.
package enum Moment: Equatable, Codable {
  case step(Int)
  /// A stretch of the day, in milliseconds, on the clock that the log was written in.
  /// `14:32` is that whole minute.
  case timeOfDay(Range<Int>)
  case instant(Timestamp)

  package init(_ text: String) throws {
    if let number = Int(text.hasPrefix("#") ? String(text.dropFirst()) : text), number >= 0 {
      self = .step(number)
    } else if let instant = Timestamp(iso8601: text) {
      self = .instant(instant)
    } else {
      let parts = text.split(separator: ":", omittingEmptySubsequences: false)
      let padding = parts.first?.count == 1 ? "0" : ""
      let clock = padding + text + (parts.count == 2 ? ":00" : "")
      guard let start = Timestamp(iso8601: "2001-01-01T\(clock)Z")?.millisecondOfDay else {
        throw RefoldError(.notAMoment(text))
      }
      self = .timeOfDay(start..<start + (parts.count == 2 ? 60_000 : text.contains(".") ? 1 : 1000))
    }
  }

  package var stepNumber: Int? { if case .step(let number) = self { number } else { nil } }

  var isTime: Bool { stepNumber == nil }

  /// The seconds since 2001 that this time covers, in a log that starts at `start`.
  func interval(inLogStarting start: Timestamp) -> Range<Double>? {
    switch self {
    case .step:
      return nil
    case .instant(let instant):
      return instant.sinceReferenceDate..<instant.sinceReferenceDate.nextUp
    case .timeOfDay(let range):
      // A time well before the log's first is taken to be past midnight.
      var offset = range.lowerBound - start.millisecondOfDay
      if offset < -12 * 3_600_000 { offset += 24 * 3_600_000 }
      let first = start.sinceReferenceDate + (Double(offset) - 0.5) / 1000
      return first..<first + Double(range.count) / 1000
    }
  }
}

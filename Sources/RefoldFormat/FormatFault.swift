/// A way in which a record breaks the format's rules.
package enum FormatFault: Error, Equatable, Codable, CustomStringConvertible {
  case newerFormat(found: String, newest: Int)
  case notACount(key: String)
  case badTime, badDates, badFeature

  package var description: String {
    switch self {
    case .newerFormat(let found, let newest):
      "format \(found) is not one that this version reads (it reads up to \(newest)); update Refold"
    case .notACount(let key): "'\(key)' must be a whole number, 0 or more"
    case .badTime:
      "'time' must be an ISO 8601 date with a time zone, such as \"2027-01-02T09:00:00Z\", "
        + "or a number that is not in the future: seconds since 2001, Unix seconds or Unix milliseconds"
    case .badDates:
      "'dates' must be one of "
        + DateNumbers.allCases.map { "\"\($0.rawValue)\"" }.joined(separator: ", ")
    case .badFeature: "'feature' must be a string"
    }
  }
}

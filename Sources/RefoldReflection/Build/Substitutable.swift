/// A standard type that is rebuilt through a public initializer. Its substitute is spelled as diffs spell it.
///
/// This is not `Recordable`, so that an app is free to give any of these types a conformance of its own.
protocol Substitutable {
  associatedtype Substitute
  var substitute: Substitute { get }
  /// `nil` for a substitute that no value has.
  init?(substitute: Substitute)
}

struct LowerBound<Bound> { let lowerBound: Bound }
struct UpperBound<Bound> { let upperBound: Bound }
struct Summary<Content> { let value: Content }

extension Range: Substitutable {
  var substitute: (lowerBound: Bound, upperBound: Bound) { (lowerBound, upperBound) }

  init?(substitute: Substitute) {
    guard substitute.lowerBound <= substitute.upperBound else { return nil }
    self = substitute.lowerBound..<substitute.upperBound
  }
}

extension ClosedRange: Substitutable {
  var substitute: (lowerBound: Bound, upperBound: Bound) { (lowerBound, upperBound) }

  init?(substitute: Substitute) {
    guard substitute.lowerBound <= substitute.upperBound else { return nil }
    self = substitute.lowerBound...substitute.upperBound
  }
}

// A bound that is not equal to itself is NaN, on which these operators trap.

extension PartialRangeFrom: Substitutable {
  var substitute: LowerBound<Bound> { LowerBound(lowerBound: lowerBound) }

  init?(substitute: Substitute) {
    guard substitute.lowerBound == substitute.lowerBound else { return nil }
    self = substitute.lowerBound...
  }
}

extension PartialRangeThrough: Substitutable {
  var substitute: UpperBound<Bound> { UpperBound(upperBound: upperBound) }

  init?(substitute: Substitute) {
    guard substitute.upperBound == substitute.upperBound else { return nil }
    self = ...substitute.upperBound
  }
}

extension PartialRangeUpTo: Substitutable {
  var substitute: UpperBound<Bound> { UpperBound(upperBound: upperBound) }

  init?(substitute: Substitute) {
    guard substitute.upperBound == substitute.upperBound else { return nil }
    self = ..<substitute.upperBound
  }
}

extension AnyHashable: Substitutable {
  var substitute: Any { base }

  init?(substitute: Any) {
    guard let hashable = substitute as? AnyHashable else { return nil }
    self = hashable
  }
}

extension DateInterval: Substitutable {
  var substitute: (start: Date, duration: TimeInterval) { (start, duration) }

  init?(substitute: Substitute) {
    guard substitute.duration >= 0 else { return nil }
    self.init(start: substitute.start, duration: substitute.duration)
  }
}

extension URLQueryItem: Substitutable {
  var substitute: (name: String, value: String?) { (name, value) }

  init(substitute: Substitute) {
    self.init(name: substitute.name, value: substitute.value)
  }
}

/// Its `Codable` decodes the escapes, so that `%2B` comes back as `+`.
extension URLComponents: Substitutable {
  /// Parts that make no URL, as a host with a relative path does, give a text that is refused.
  var substitute: String { string ?? "[invalid]:" + percentEncodedPath }

  init?(substitute: String) {
    self.init(string: substitute)
  }
}

extension DecodingError.Context: Substitutable {
  var substitute:
    (codingPath: [any CodingKey], debugDescription: String, underlyingError: (any Error)?)
  {
    (codingPath, debugDescription, underlyingError)
  }

  init(substitute: Substitute) {
    self.init(
      codingPath: substitute.codingPath, debugDescription: substitute.debugDescription,
      underlyingError: substitute.underlyingError)
  }
}

// The `Codable` of these three would give the current one of the machine that replays.

extension Locale: Substitutable {
  var substitute: Summary<String> { Summary(value: identifier) }

  init(substitute: Substitute) {
    self.init(identifier: substitute.value)
  }
}

extension TimeZone: Substitutable {
  var substitute: Summary<String> { Summary(value: identifier) }

  init?(substitute: Substitute) {
    self.init(identifier: substitute.value)
  }
}

extension Calendar: Substitutable {
  typealias Settings = (
    identifier: Identifier, locale: Locale?, timeZone: TimeZone, firstWeekday: Int,
    minimumDaysInFirstWeek: Int
  )

  var substitute: Summary<Settings> {
    Summary(value: (identifier, locale, timeZone, firstWeekday, minimumDaysInFirstWeek))
  }

  init?(substitute: Substitute) {
    let settings = substitute.value
    guard (1...7).contains(settings.firstWeekday),
      (1...7).contains(settings.minimumDaysInFirstWeek),
      settings.identifier == .gregorian || settings.identifier == .iso8601 || Self.hasEveryKind
    else { return nil }
    self.init(identifier: settings.identifier)
    locale = settings.locale
    timeZone = settings.timeZone
    firstWeekday = settings.firstWeekday
    minimumDaysInFirstWeek = settings.minimumDaysInFirstWeek
  }

  /// On Linux the others come with the whole of Foundation, and asking for one without it traps.
  private static var hasEveryKind: Bool {
    #if canImport(Darwin)
      true
    #else
      _typeByName("10Foundation8NSObjectC") != nil
    #endif
  }
}

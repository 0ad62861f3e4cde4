/// A standard type that is rebuilt through a public initializer. Its form is spelled as diffs spell it.
///
/// This is not `Recordable`, so that an app is free to give any of these types a conformance of its own.
protocol StandardForm {
  associatedtype Form
  var form: Form { get }
  /// `nil` for a form that no value has.
  init?(form: Form)
}

struct LowerBound<Bound> { let lowerBound: Bound }
struct UpperBound<Bound> { let upperBound: Bound }
struct Summary<Content> { let value: Content }

extension Range: StandardForm {
  var form: (lowerBound: Bound, upperBound: Bound) { (lowerBound, upperBound) }

  init?(form: Form) {
    guard form.lowerBound <= form.upperBound else { return nil }
    self = form.lowerBound..<form.upperBound
  }
}

extension ClosedRange: StandardForm {
  var form: (lowerBound: Bound, upperBound: Bound) { (lowerBound, upperBound) }

  init?(form: Form) {
    guard form.lowerBound <= form.upperBound else { return nil }
    self = form.lowerBound...form.upperBound
  }
}

// A bound that is not equal to itself is NaN, on which these operators trap.

extension PartialRangeFrom: StandardForm {
  var form: LowerBound<Bound> { LowerBound(lowerBound: lowerBound) }

  init?(form: Form) {
    guard form.lowerBound == form.lowerBound else { return nil }
    self = form.lowerBound...
  }
}

extension PartialRangeThrough: StandardForm {
  var form: UpperBound<Bound> { UpperBound(upperBound: upperBound) }

  init?(form: Form) {
    guard form.upperBound == form.upperBound else { return nil }
    self = ...form.upperBound
  }
}

extension PartialRangeUpTo: StandardForm {
  var form: UpperBound<Bound> { UpperBound(upperBound: upperBound) }

  init?(form: Form) {
    guard form.upperBound == form.upperBound else { return nil }
    self = ..<form.upperBound
  }
}

extension AnyHashable: StandardForm {
  var form: Any { base }

  init?(form: Any) {
    guard let hashable = form as? AnyHashable else { return nil }
    self = hashable
  }
}

extension DateInterval: StandardForm {
  var form: (start: Date, duration: TimeInterval) { (start, duration) }

  init?(form: Form) {
    guard form.duration >= 0 else { return nil }
    self.init(start: form.start, duration: form.duration)
  }
}

extension URLQueryItem: StandardForm {
  var form: (name: String, value: String?) { (name, value) }

  init(form: Form) {
    self.init(name: form.name, value: form.value)
  }
}

// The `Codable` of these three would give the current one of the machine that replays.

extension Locale: StandardForm {
  var form: Summary<String> { Summary(value: identifier) }

  init(form: Form) {
    self.init(identifier: form.value)
  }
}

extension TimeZone: StandardForm {
  var form: Summary<String> { Summary(value: identifier) }

  init?(form: Form) {
    self.init(identifier: form.value)
  }
}

extension Calendar: StandardForm {
  typealias Settings = (
    identifier: Identifier, locale: Locale?, timeZone: TimeZone, firstWeekday: Int,
    minimumDaysInFirstWeek: Int
  )

  var form: Summary<Settings> {
    Summary(value: (identifier, locale, timeZone, firstWeekday, minimumDaysInFirstWeek))
  }

  init?(form: Form) {
    let settings = form.value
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

/// How people write a small record, which is then shown whole: `1..<5`, or `2.5 km`.
enum Notation {
  case halfOpenRange, closedRange, rangeFrom, rangeThrough, rangeUpTo, measurement

  init?(of layout: Layout) {
    switch (layout.name.json.string.prefix { $0 != "<" }, layout.fields.count) {
    case ("Swift.Range", 2): self = .halfOpenRange
    case ("Swift.ClosedRange", 2): self = .closedRange
    case ("Swift.PartialRangeFrom", 1): self = .rangeFrom
    case ("Swift.PartialRangeThrough", 1): self = .rangeThrough
    case ("Swift.PartialRangeUpTo", 1): self = .rangeUpTo
    case ("Foundation.Measurement", 2): self = .measurement
    default: return nil
    }
    // A type that is nested in one of these has the same start.
    guard layout.name.json.last == UInt8(ascii: ">")
    else { return nil }
  }

  var symbol: StaticString {
    switch self {
    case .halfOpenRange, .rangeUpTo: "..<"
    case .closedRange, .rangeFrom, .rangeThrough: "..."
    case .measurement: " "
    }
  }

  /// Whether the symbol comes before the first field, and not after it.
  var isPrefix: Bool { self == .rangeThrough || self == .rangeUpTo }
}

/// What to show of a value whose mirror is empty though it has content, or is full of caches.
func standIn(for subject: Any) -> Any? {
  func scalars<Vector: SIMD>(of vector: Vector) -> Any { vector.indices.map { vector[$0] } }
  if let vector = subject as? any SIMD { return scalars(of: vector) }
  if let summarized = subject as? any Summarized { return summarized.summary }
  let metadata = TypeMetadata(type(of: subject))
  if metadata.kind == .enumeration, metadata.enumCases?.isEmpty != false {
    return (subject as? any RawRepresentable)?.rawValue
  }
  #if canImport(ObjectiveC)
    guard metadata.kind == .objectiveCObject else { return nil }
    switch subject {
    case let string as NSString: return string as String
    case let number as NSNumber: return number.stringValue
    case let date as NSDate: return date as Date
    case let data as NSData: return data as Data
    case let url as NSURL: return url as URL
    case let error as NSError: return (domain: error.domain, code: error.code)
    default: break
    }
  #endif
  return nil
}

/// A Foundation type whose insides differ between equal values, or from one run to the next.
protocol Summarized {
  var summary: Any { get }
}

extension Locale: Summarized {
  var summary: Any { identifier }
}

extension TimeZone: Summarized {
  var summary: Any { identifier }
}

extension Calendar: Summarized {
  var summary: Any {
    (
      identifier: identifier, locale: locale, timeZone: timeZone, firstWeekday: firstWeekday,
      minimumDaysInFirstWeek: minimumDaysInFirstWeek
    )
  }
}

extension AttributedString: Summarized {
  var summary: Any {
    runs.map { run in
      // Attributes can be listed only through their description, a line each, in no fixed order.
      let lines = run.attributes.description.split(separator: "\n").filter { $0.count > 1 }
      return (
        text: String(characters[run.range]),
        attributes: lines.map { String($0.drop(while: \.isWhitespace)) }.sorted()
      )
    }
  }
}

/// Why a value does not decode.
enum DecodingFault: Error, CustomStringConvertible {
  case wrongKind(expected: String, found: Token.Kind)
  case notANumber(String)
  case inexact(String, type: String)
  case notADate(String)
  case twoDates(String, Double, rival: DateNumbers)
  case invalid(String, as: String)
  case missingKey(String, among: [String])
  case missingPayload
  case unexpectedPayload
  case tooFewElements
  case unknownCase(String, isAction: Bool, type: String, among: [String])
  case noCase(type: String)
  case twoReadings(String, String)
  case twoKeys(String, String, field: String)
  case twoActions(String, [String])
  case actionBesideID(String, outer: String)
  case reservedKey(String)
  case strayKey(String, action: String)
  case unknownType(String, found: Int, place: String)
  case misplacedType(String, place: String)
  case unknownObject(String)
  /// An obstacle, or what a `Recordable` type or a collection made of its parts.
  case refused(any Error)

  var description: String {
    switch self {
    case .wrongKind(let expected, let found): "expected \(expected), found \(Self.words(found))"
    case .notANumber(let text):
      "\"\(Self.cut(text))\" is not a number; write digits with a point and no separators (1234.5)"
    case .inexact(let text, let type): "\(type) cannot hold \(Self.cut(text)) exactly"
    case .notADate(let text):
      "\"\(Self.cut(text))\" is not an ISO 8601 date with a time zone, such as "
        + "\"2027-01-02T09:00:00Z\""
    case .twoDates(let text, let number, let rival):
      "\(text) is \(Self.day(rival.interval(of: number))) in Unix \(rival == .unix ? "seconds" : "milliseconds"), "
        + "or \(Self.day(number)) in Foundation's seconds since 2001; say which with --dates "
        + "\(rival.rawValue) or --dates 2001, or with a first line such as "
        + Self.header(saying: rival)
    case .invalid(let text, let kind): "\"\(Self.cut(text))\" is not \(kind)"
    case .missingKey(let key, let present):
      "'\(key)' is missing"
        + (present.nearest(to: key).map { "; is '\($0)' meant to be it?" }
          ?? "; if the field is newer than the log, make it optional or add it to the record")
    case .missingPayload: "this case needs a payload"
    case .unexpectedPayload: "this case takes no payload"
    case .tooFewElements: "the array has too few elements"
    case .unknownCase(let name, let isAction, let type, let names):
      (isAction ? "no action named '\(Self.cut(name))'" : "\(type) has no case '\(Self.cut(name))'")
        + names.suggestion(for: name)
        + (names.nearest(to: name) == nil ? " (for a renamed case, declare .renamed)" : "")
    case .noCase(let type): "expected a case of \(type): one key that names it, or a \"type\""
    case .twoReadings(let first, let second):
      "this can be read as \(first) or as \(second); write it as {\"case\":{\"_0\":…}} or with "
        + "\"payload\""
    case .twoKeys(let first, let second, let field):
      "both '\(first)' and '\(second)' could be '\(field)'; keep one"
    case .twoActions(let name, let readings):
      "'\(Self.cut(name))' can be read as \(readings.joined(separator: " or as ")); declare .renamed to say which"
    case .actionBesideID(let name, let outer):
      "'\(outer)' holds more than its action, so the payload of '\(Self.cut(name))' must hold all of "
        + "that and agree with the name, as {\"id\":…,\"action\":…} does"
    case .strayKey(let key, let action):
      "'\(Self.cut(action))' has no payload, only '\(key)', which seems to describe the record; "
        + "put its value under \"payload\""
    case .reservedKey(let key):
      "'\(key)' beside \"type\" describes the record, not the action; put it under \"payload\""
    case .unknownType(let name, 0, _):
      "this program has no type '\(Self.cut(name))'; link the module that declares it, or declare .renamed"
    case .unknownType(let name, let count, let place):
      "\(count) types named '\(Self.cut(name))' can be a \(place); rename all but one"
    case .misplacedType(let name, let place): "'\(Self.cut(name))' cannot be a \(place)"
    case .unknownObject(let id): "no object has the \"\(FormKey.id)\" \"\(Self.cut(id))\""
    case .refused(let error): "\(error)"
    }
  }

  private static func header(saying dates: DateNumbers) -> String {
    var header = LogHeader()
    header.dates = dates
    return ByteBuffer.string { LogWriter(to: $0).write(header, state: nil) }.trimmed
  }

  private static func day(_ interval: Double) -> String {
    let text = ByteBuffer.string {
      $0.append(lossless: Date(timeIntervalSinceReferenceDate: interval))
    }
    return text.hasSuffix("Z")
      ? text : "the year \(2001 + Int(min(max(interval, -1e18), 1e18) / 31_556_952))"
  }

  private static func cut(_ text: String) -> String {
    text.count > 60 ? text.prefix(60) + "…" : text
  }

  private static func words(_ kind: Token.Kind) -> String {
    switch kind {
    case .object: "an object"
    case .array: "an array"
    case .key, .string: "a string"
    case .number: "a number"
    case .true, .false: "a Boolean"
    case .null: "null"
    }
  }
}

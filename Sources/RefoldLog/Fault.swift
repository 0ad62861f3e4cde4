/// What can be wrong with input. This file words every such message.
package enum Fault: Error, Equatable, CustomStringConvertible {
  case syntax(SyntaxFault)
  case unreadable(String)
  case tooLarge
  case cutOff
  case unfinishedRecord
  case noActions
  case newerFormat(found: String)
  case secondHeader
  case badEnvelope(key: String)
  case gap(expected: Int, found: Int)
  case missingBeginning(firstSequenceNumber: Int)
  case misplacedCheckpoint(after: Int, lastSequenceNumber: Int)
  case unencodable(String)
  case stopped(String)
  case redacted
  case missingTime
  case unreadKey(String)
  case defaultedField(String)
  case undecodable(path: String, cause: String)
  case stateNotCodable(type: String)
  case malformedExpectation(String)

  package var description: String {
    switch self {
    case .syntax(let fault): fault.description
    case .unreadable(let cause): cause
    case .tooLarge: "this record is larger than the limit of \(LogFormat.largestRecord >> 20) MiB"
    case .cutOff: "the log is cut off here; the whole records before this point were read"
    case .unfinishedRecord: "this record breaks off and another begins; mend or delete the line"
    case .noActions: "the log holds no actions"
    case .newerFormat(let found):
      "format \(found) is not one that this version reads (it reads \(LogFormat.version)); "
        + "update Refold"
    case .secondHeader:
      "a header can only be the first record; remove what is before it, or split joined logs here"
    case .badEnvelope(let key) where key == "time":
      "'time' must be an ISO 8601 date with a time zone, such as \"2027-01-02T09:00:00Z\", "
        + "or a number of seconds since 2001"
    case .badEnvelope(let key) where key == "feature": "'feature' must be a string"
    case .badEnvelope(let key): "'\(key)' must be a whole number, 0 or more"
    case .gap(let expected, let found):
      "expected seq \(expected) but found \(found): "
        + (found > expected ? "records are missing" : "records are repeated or out of order")
    case .missingBeginning(let first):
      "the log starts at seq \(first), so its beginning is missing; give the state it starts "
        + "from with --initial"
    case .misplacedCheckpoint(let after, let last):
      "this checkpoint is of the state after seq \(after), but it follows seq \(last)"
    case .unencodable(let cause):
      "the app could not encode this action (\(cause)), so later states cannot be trusted"
    case .stopped(let cause): "the recorder stopped here (\(cause)); the app went on"
    case .redacted: "this log was redacted, so it may not replay as the app ran"
    case .missingTime:
      "this record has no 'time', so the reducer's 'now' is the last time given, or 2001-01-01"
    case .unreadKey(let path): "the key '\(path)' is never read"
    case .defaultedField(let path): "the state has no '\(path)'; an older app may have written it"
    case .undecodable(let path, let cause): path.isEmpty ? cause : "\(path): \(cause)"
    case .stateNotCodable(let type): "\(type) is not Codable, so a state cannot be read from JSON"
    case .malformedExpectation(let cause): "not an expectation that Refold wrote: \(cause)"
    }
  }
}

/// A way in which text fails to be JSON.
package enum SyntaxFault: Equatable, Sendable, CustomStringConvertible {
  case expectedRecord, expectedValue, expectedKey, expectedColon
  case expectedCommaOrBrace, expectedCommaOrBracket, textAfterValue
  case malformedNumber, unclosedString, invalidEscape, duplicateKey, tooDeep
  case notUTF8, endOfFile, privateValue, wrongQuotes, trailingComma, decimalComma, notANumber

  /// A more telling fault, given the text that follows the place of this one.
  func refined(byText text: some Collection<UInt8>) -> SyntaxFault {
    guard let first = text.first else { return .endOfFile }
    if self == .duplicateKey || self == .tooDeep { return self }
    if first >= 0xFE || text.prefix(2).contains(0) { return .notUTF8 }
    if self == .notUTF8 || self == .invalidEscape { return self }
    let string = String(decoding: text, as: UTF8.self)
    if string.hasPrefix("<private>") || string.hasPrefix("<…>") { return .privateValue }
    if string.hasPrefix("NaN") || string.hasPrefix("Infinity") { return .notANumber }
    if ["'", "“", "”", "‘"].contains(string.first) { return .wrongQuotes }
    if self == .expectedKey, string.hasPrefix("}") { return .trailingComma }
    if self == .expectedValue, string.hasPrefix("]") { return .trailingComma }
    return self == .expectedKey && first &- 0x30 < 10 ? .decimalComma : self
  }

  package var description: String {
    switch self {
    case .expectedRecord:
      "expected a JSON record; if this is a console's prefix or message, remove it"
    case .expectedValue: "expected a JSON value"
    case .expectedKey: "expected a key in double quotes"
    case .expectedColon: "expected ':' after the key"
    case .expectedCommaOrBrace: "expected ',' or '}'"
    case .expectedCommaOrBracket: "expected ',' or ']'"
    case .textAfterValue: "expected one JSON value, but there is more"
    case .malformedNumber: "malformed number; write it as 12, 12.5 or 1e3"
    case .unclosedString:
      "the string is not closed; a line end or tab inside one is written \\n or \\t"
    case .invalidEscape: "invalid escape in a string"
    case .duplicateKey: "this key appears twice in its object; keep one"
    case .tooDeep: "nested deeper than the limit of \(LogFormat.deepestNesting)"
    case .notUTF8: "this is not UTF-8 text; save the file as UTF-8, uncompressed"
    case .endOfFile: "the file ends before its JSON value does"
    case .privateValue:
      "the system log hid or shortened this value; write the log to a file, as the recorder does"
    case .wrongQuotes: "JSON needs straight double quotes (\")"
    case .trailingComma: "expected something after the comma; remove it"
    case .decimalComma: "expected a key; if this is a decimal comma, write a point (12.5)"
    case .notANumber: "JSON has no NaN or Infinity; write \"nan\" or \"inf\" in quotes"
    }
  }
}

/// Why a value does not decode.
enum Mismatch: CustomStringConvertible {
  case wrongKind(expected: String, found: Token.Kind)
  case notANumber(String)
  case inexact(String, type: String)
  case notADate(String)
  case invalid(String, as: String)
  case missingKey(String, among: [String])
  case missingPayload
  case unexpectedPayload
  case tooFewElements
  case unknownCase(String, isAction: Bool, type: String, among: [String])
  case noCase(type: String)
  case twoReadings(String, String)
  case reservedKey(String)

  var description: String {
    switch self {
    case .wrongKind(let expected, let found): "expected \(expected), found \(Self.words(found))"
    case .notANumber(let text):
      "\"\(Self.cut(text))\" is not a number; write digits with a point and no separators (1234.5)"
    case .inexact(let text, let type): "\(type) cannot hold \(Self.cut(text)) exactly"
    case .notADate(let text):
      "\"\(Self.cut(text))\" is not an ISO 8601 date with a time zone, such as "
        + "\"2027-01-02T09:00:00Z\""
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
    case .reservedKey(let key):
      "'\(key)' beside \"type\" describes the record, not the action; put it under \"payload\""
    }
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

/// A way in which text fails to be JSON.
package enum SyntaxFault: Error, Equatable, Codable, CustomStringConvertible {
  case expectedRecord, expectedValue, expectedKey, expectedColon
  case expectedCommaOrBrace, expectedCommaOrBracket, textAfterValue
  case malformedNumber, unclosedString, invalidEscape, duplicateKey, tooDeep
  case notUTF8, endOfFile, privateValue, wrongQuotes, trailingComma, decimalComma, notANumber
  case shortened
  case archive(Archive)

  /// A kind of compressed file, by the name of its tool.
  package enum Archive: String, CaseIterable, Codable, Sendable {
    case gzip, zip, bzip2, xz, zstd

    fileprivate var signature: [UInt8] {
      switch self {
      case .gzip: [0x1F, 0x8B]
      case .zip: [0x50, 0x4B, 0x03, 0x04]
      case .bzip2: [0x42, 0x5A, 0x68]
      case .xz: [0xFD, 0x37, 0x7A, 0x58, 0x5A]
      case .zstd: [0x28, 0xB5, 0x2F, 0xFD]
      }
    }
  }

  /// A more telling fault, given the text that follows the place of this one.
  package func refined(byText text: some Collection<UInt8>) -> SyntaxFault {
    guard let first = text.first else { return .endOfFile }
    if self == .duplicateKey || self == .tooDeep { return self }
    if let kind = Archive.allCases.first(where: { text.starts(with: $0.signature) }) {
      return .archive(kind)
    }
    if first >= 0xFE || text.prefix(2).contains(0) { return .notUTF8 }
    if self == .notUTF8 || self == .invalidEscape { return self }
    let string = String(decoding: text, as: UTF8.self)
    if string.hasPrefix("<private>") || string.hasPrefix("<mask.hash") { return .privateValue }
    if string.hasPrefix("<…>") { return .shortened }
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
    case .tooDeep: "nested deeper than the limit of \(Tokenizer.usualDeepestNesting)"
    case .notUTF8: "this is not UTF-8 text; save the file as UTF-8"
    case .endOfFile: "the file ends before its JSON value does"
    case .privateValue:
      "the system log hid this value; write the log to a file, as the recorder does"
    case .shortened:
      "the system log shortened this text; write the log to a file, as the recorder does"
    case .archive(.zip): "this is a zip archive; unpack it first: unzip FILE"
    case .archive(let kind):
      "this file is compressed with \(kind.rawValue); unpack it: "
        + (kind == .gzip ? "gunzip -c" : "\(kind.rawValue) -dc") + " FILE | refold replay -"
    case .wrongQuotes: "JSON needs straight double quotes (\")"
    case .trailingComma: "expected something after the comma; remove it"
    case .decimalComma: "expected a key; if this is a decimal comma, write a point (12.5)"
    case .notANumber: "JSON has no NaN or Infinity; write \"nan\" or \"inf\" in quotes"
    }
  }
}

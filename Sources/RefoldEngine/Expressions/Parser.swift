/// Reads expressions and paths.
struct Parser {
  /// These bound the recursion of parsing, checking and evaluating.
  static let longestText: Int = 2000
  static let mostOperators: Int = 100
  private static let containsCalls: [String] = [".contains(", "?.contains("]

  private let text: [Unicode.Scalar]
  private var position: Int = 0
  private var operatorCount: Int = 0

  /// Reads all of `source` with `read`.
  static func parse<Result>(
    _ source: String, _ read: (inout Parser) throws(ExpressionError) -> Result
  )
    throws(ExpressionError) -> Result
  {
    var parser = Parser(text: Array(source.unicodeScalars))
    guard parser.text.count <= longestText else {
      throw ExpressionError("longer than the limit of \(longestText) characters", at: 0)
    }
    let result = try read(&parser)
    parser.skipSpaces()
    guard let extra = parser.current else { return result }
    let hints: [Unicode.Scalar: String] = [
      "=": "; to compare, write ==", "&": "; write &&", "|": "; write ||",
      ",": "; write decimals with a point", "(": "; the only function is contains",
    ]
    throw parser.error("unexpected '\(extra)'" + (hints[extra] ?? ""))
  }

  mutating func expression(binding least: Int = 0) throws(ExpressionError) -> Syntax {
    var left = try operand()
    while true {
      skipSpaces()
      let start = position
      let next = Syntax.Operator.allCases.first { isAt($0.rawValue) }
      guard let next, next.precedence >= least else { return left }
      try countOperator()
      position += next.rawValue.count
      left = .binary(next, left, try expression(binding: next.precedence + 1), at: start)
    }
  }

  mutating func path() throws(ExpressionError) -> StatePath {
    skipSpaces()
    let start = position
    var path = StatePath()
    if current != "[" { path = StatePath([.name(try name())], offsets: [start]) }
    while true {
      let start = position
      if Self.containsCalls.contains(where: isAt) { return path }
      if take(".") || take("?.") {
        path.offsets.append(position)
        path.components.append(.name(try name()))
      } else if take("[") {
        path.offsets.append(start)
        path.components.append(try selector())
        skipSpaces()
        guard take("]") else { throw error("expected ']'") }
      } else {
        return path
      }
    }
  }

  private var current: Unicode.Scalar? { position < text.count ? text[position] : nil }

  private mutating func operand() throws(ExpressionError) -> Syntax {
    skipSpaces()
    let start = position
    if let literal = try literal() { return .literal(literal, at: start) }
    guard take("!") || take("-") || take("(") else { return try pathOrCall() }
    try countOperator()
    if text[start] == "!" { return .not(try operand(), at: start) }
    if text[start] == "-" {
      return .binary(.minus, .literal(.number(0), at: start), try operand(), at: start)
    }
    return try restOfParentheses()
  }

  private mutating func pathOrCall() throws(ExpressionError) -> Syntax {
    let subject = Syntax.path(try path())
    let start = position
    guard let call = Self.containsCalls.first(where: isAt), take(call) else { return subject }
    try countOperator()
    return .binary(.contains, subject, try restOfParentheses(), at: start)
  }

  private mutating func restOfParentheses() throws(ExpressionError) -> Syntax {
    let inner = try expression()
    guard take(")") else { throw error("expected ')'") }
    return inner
  }

  private mutating func selector() throws(ExpressionError) -> StatePath.Component {
    skipSpaces()
    if take("*") { return .every }
    let isIdentity = take("id:")
    skipSpaces()
    guard let literal = try literal() else {
      throw error("expected an index, a key in quotes, id: and an id, or *")
    }
    return isIdentity ? .identity(literal) : .key(literal)
  }

  private mutating func literal() throws(ExpressionError) -> Literal? {
    let start = position
    if let quote = current, quote == "\"" || quote == "'" { return .string(try string(in: quote)) }
    if take(".") {
      guard !isDigit(current) else { throw error("write a digit before the point") }
      return .enumCase(try name())
    }
    _ = take("-")
    if isDigit(current) {
      skip { $0 == "." || Self.isInName($0) }
      let digits = string(from: start).filter { $0 != "_" }
      guard let number = NumberText.reading(digits, { $0.decimal }) else {
        throw ExpressionError(
          "'\(string(from: start))' is not a number that Decimal holds", at: start)
      }
      return .number(number)
    }
    position = start
    skip(while: Self.isInName)
    let words: [String: Literal] = ["true": .bool(true), "false": .bool(false), "nil": .null]
    if let word = words[string(from: start)] { return word }
    position = start
    return nil
  }

  private mutating func string(in quote: Unicode.Scalar) throws(ExpressionError) -> String {
    let start = position
    var result = String.UnicodeScalarView()
    position += 1
    while let scalar = current {
      position += 1
      if scalar == quote { return String(result) }
      result.append(scalar == "\\" ? try escapedScalar() : scalar)
    }
    throw ExpressionError("the string is not closed", at: start)
  }

  private mutating func escapedScalar() throws(ExpressionError) -> Unicode.Scalar {
    let escapes: [String: Unicode.Scalar] = [
      "n": "\n", "r": "\r", "t": "\t", "\\": "\\", "\"": "\"", "'": "'",
    ]
    for (letter, scalar) in escapes where take(letter) { return scalar }
    guard take("u{") else { throw error("unknown escape") }
    let start = position
    skip(while: Self.isInName)
    guard let scalar = UInt32(string(from: start), radix: 16).flatMap(Unicode.Scalar.init),
      take("}")
    else { throw error("expected a Unicode value and '}'") }
    return scalar
  }

  private mutating func name() throws(ExpressionError) -> String {
    let start = position
    skip(while: Self.isInName)
    guard position > start else {
      throw error(current.map { "expected a name or a value, not '\($0)'" } ?? "it ends too soon")
    }
    return string(from: start)
  }

  private static func isInName(_ scalar: Unicode.Scalar) -> Bool {
    scalar == "_" || scalar == "$" || scalar.properties.isXIDContinue
  }

  private func isDigit(_ scalar: Unicode.Scalar?) -> Bool {
    scalar.map { $0 >= "0" && $0 <= "9" } ?? false
  }

  private mutating func countOperator() throws(ExpressionError) {
    operatorCount += 1
    guard operatorCount <= Self.mostOperators else {
      throw error("more than the limit of \(Self.mostOperators) operators and parentheses")
    }
  }

  private func isAt(_ spelling: String) -> Bool {
    text[position...].starts(with: spelling.unicodeScalars)
  }

  private mutating func take(_ spelling: String) -> Bool {
    guard isAt(spelling) else { return false }
    position += spelling.unicodeScalars.count
    return true
  }

  private mutating func skip(while belongs: (Unicode.Scalar) -> Bool) {
    while let current, belongs(current) { position += 1 }
  }

  private mutating func skipSpaces() {
    skip { $0.properties.isWhitespace }
  }

  private func string(from start: Int) -> String {
    String(String.UnicodeScalarView(text[start..<position]))
  }

  private func error(_ cause: String) -> ExpressionError {
    ExpressionError(cause, at: position)
  }
}

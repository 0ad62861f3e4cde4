/// A path or an expression that cannot be read, or does not fit the state's types.
public struct ExpressionError: Error, Equatable, Codable, CustomStringConvertible {
  /// What is wrong.
  public let cause: String
  /// The expression as it was typed.
  package var source: String = ""
  /// Where in it, in Unicode scalars.
  package var offset: Int

  package init(_ cause: String, at offset: Int) {
    self.cause = cause
    self.offset = offset
  }

  public var description: String { "in '\(source)': \(cause)" }

  /// Runs `body`, and says of any error that it is in `source`.
  package static func locating<Result>(
    in source: String, _ body: () throws(ExpressionError) -> Result
  )
    throws(ExpressionError) -> Result
  {
    do {
      return try body()
    } catch var error {
      error.source = source
      throw error
    }
  }
}

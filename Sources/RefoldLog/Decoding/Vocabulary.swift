/// What decoding needs to know of a user's types and cannot learn from `Decodable`.
package struct Vocabulary: Sendable {
  /// An enum's cases, with a value for each that has no payload; `nil` for any other type.
  package typealias Cases = [(name: String, value: Any?)]

  let cases: @Sendable (Any.Type) -> Cases?
  /// New case names by old ones.
  package var renames: [String: String] = [:]

  package init(cases: @escaping @Sendable (Any.Type) -> Cases?) {
    self.cases = cases
  }
}

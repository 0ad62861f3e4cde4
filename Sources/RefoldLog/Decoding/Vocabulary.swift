/// What decoding needs to know of a user's types and cannot learn from the types themselves.
package struct Vocabulary: Sendable {
  /// New case names by old ones.
  package var renames: [String: String] = [:]

  package init() {}
}

/// What decoding needs to know of a user's types and cannot learn from the types themselves.
package struct Vocabulary: Sendable {
  /// New case names by old ones.
  package var renames: [String: String] = [:]

  /// Whether values were written by their stored fields, and not by `Codable` or by hand. Where one
  /// JSON has both readings, this decides.
  package var isByFields: Bool = false

  package init() {}
}

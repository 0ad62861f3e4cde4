/// What decoding needs to know of a user's types and cannot learn from the types themselves.
package struct Vocabulary: Sendable {
  /// New case names by old ones.
  package var renames: [String: String] = [:]

  /// What a number means where a `Date` is wanted. If `nil`, one that may be Unix time is an error.
  package var dates: DateNumbers? = .foundation

  /// A Redux action's name may begin with it, as `counter/increment` does.
  package var featureName: String?

  /// Whether values were written by their stored fields, and not by `Codable` or by hand. Where one
  /// JSON has both readings, this decides.
  package var isByFields: Bool = false

  package init() {}
}

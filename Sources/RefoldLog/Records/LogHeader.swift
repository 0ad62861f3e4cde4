/// The first record of a recorded log.
package struct LogHeader {
  package let feature: String?
  /// The state that the log starts from, if recording began mid-way.
  package let state: JSONDocument?
  /// Whether its actions were written by their stored fields.
  package let isByFields: Bool
  package let isRedacted: Bool
  package let line: Int
  /// The whole record on one line.
  package let json: String
}

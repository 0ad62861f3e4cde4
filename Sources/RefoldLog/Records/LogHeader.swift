/// The first record of a recorded log.
package struct LogHeader {
  package let feature: String?
  package let appVersion: String?
  /// The state that the log starts from.
  package let state: JSONDocument?
  /// Whether the recorder wrote that state unasked, at the start of the app's run.
  package let isStateAutomatic: Bool
  /// Whether its actions were written by their stored fields.
  package let isByFields: Bool
  package let isRedacted: Bool
  package let session: String?
  /// The `seq` of the last action before this file, if the header says.
  package let after: Int?
  /// Whether earlier actions of its session are in another file.
  package let isLaterPart: Bool
  package let line: Int
  /// The whole record on one line.
  package let json: String
}

/// What a header says of its file's place in a session.
struct PartMark {
  let feature: String?
  /// `nil` in format 1.
  let session: String?
  /// The `seq` of the last action before this part.
  let after: Int?
  /// How many actions just before it were never written.
  let lostCount: Int?
  let hasState: Bool

  init(_ header: JSONNode) {
    func number(_ key: StaticString) -> Int? {
      header.key(key)?.value.wholeNumber.map { Int(min($0, 1 << 62)) }
    }
    func text(_ key: StaticString) -> String? {
      header.key(key).flatMap { $0.value.isText ? $0.value.string : nil }
    }
    (feature, session) = (text("feature"), text("session"))
    (after, lostCount) = (number("after"), number("lost"))
    hasState = header.key("state") != nil
  }

  func mayContinue(_ first: PartMark) -> Bool {
    hasState && feature == first.feature && session == first.session
      && (session == nil) == (after == nil)
  }
}

extension JSONNode {
  /// The paths that a record says were masked in it.
  package var maskedPaths: [String] {
    guard let list = key("masked")?.value, list.kind == .array else { return [] }
    return list.children.filter(\.isText).map(\.string)
  }
}

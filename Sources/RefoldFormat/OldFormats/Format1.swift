/// What a log of format 1 leaves unsaid, and a later one has in its header.
package enum Format1 {
  /// Whether the recorder wrote a log, which only its first action tells.
  package static func isRecorded(_ header: LogHeader, firstRecord: JSONNode?) -> Bool {
    firstRecord?[.seed] != nil || (header.version == 1 && firstRecord == nil)
  }

  package static func isLaterPart(_ header: LogHeader, firstRecord: JSONNode?) -> Bool {
    header.hasState && header.session == nil && firstRecord?[.seq]?.wholeNumber ?? 0 > 1
  }

  /// A file's session and its number in that, from a name such as `cart-20270102T090000Z-1a2b3c4d_0002.ndjson`.
  package static func part(named path: String) -> (session: String, number: Int)? {
    let words = path.split(separator: "-").suffix(2)
    guard let time = words.first, time.count == 16, time.filter({ !$0.isNumber }) == "TZ",
      let id = words.last
    else { return nil }
    return ("\(time)-\(id.prefix(8))", Int(id.dropFirst(9).prefix(while: \.isNumber)) ?? 0)
  }
}

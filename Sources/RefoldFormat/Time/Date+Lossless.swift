extension Date {
  /// How a date begins that ISO 8601 cannot spell exactly.
  fileprivate static let intervalPrefix: String = "Date(timeIntervalSinceReferenceDate: "

  /// Reads a date as diffs write one.
  package init?(lossless text: String, isJulian: Bool = false) {
    if let timestamp = Timestamp(iso8601: text, isJulian: isJulian) {
      self = timestamp.date
      return
    }
    guard text.hasPrefix(Self.intervalPrefix), text.hasSuffix(")"),
      let interval = Double(text.dropFirst(Self.intervalPrefix.count).dropLast())
    else { return nil }
    self.init(timeIntervalSinceReferenceDate: interval)
  }
}

extension ByteBuffer {
  /// Appends ISO 8601 in UTC, or the date's number where only that tells it from every other.
  package func append(lossless date: Date) {
    let interval = date.timeIntervalSinceReferenceDate
    if let time = Timestamp(sinceReferenceDate: interval), append(iso8601: time) { return }
    append(verbatim: "\(Date.intervalPrefix)\(interval))")
  }
}

/// The time and seed of one record, and the context that they stand for.
struct Stamp {
  let time: String
  /// At most 53 bits, so that tools which hold JSON numbers in doubles keep it whole.
  let seed: UInt64 = .random(in: 0..<1 << 53)
  private let fallback: Date

  init(_ date: Date) {
    let moment = Timestamp(sinceReferenceDate: date.timeIntervalSinceReferenceDate)
    let milliseconds = moment?.localMilliseconds ?? 0
    let fraction = (milliseconds % 1000 + 1000) % 1000
    let second = Date(timeIntervalSinceReferenceDate: Double((milliseconds - fraction) / 1000))
    time = "\(second.formatted(.iso8601).dropLast()).\(String(1000 + fraction).dropFirst())Z"
    fallback = second
  }

  /// Made from the text, as a replay makes it.
  var context: ActionContext {
    ActionContext(now: Timestamp(iso8601: time)?.date ?? fallback, seed: seed)
  }
}

/// The time and seed of one record, and the context that they stand for.
struct Stamp {
  let time: String
  /// At most 53 bits, so that tools which hold JSON numbers in doubles keep it whole.
  let seed: UInt64
  fileprivate let fallback: Date

  /// Made from the text, as a replay makes it.
  var context: ActionContext {
    ActionContext(now: Timestamp(iso8601: time)?.date ?? fallback, seed: seed)
  }
}

/// Makes stamps. It remembers the latest second, which takes Foundation longer to spell than an action takes to write.
struct Stamper {
  private var seeds: SeededGenerator = SeededGenerator(seed: .random(in: 0 ... .max))
  private var latest: (second: Date, text: String)?

  mutating func stamp(at date: Date) -> Stamp {
    let moment = Timestamp(sinceReferenceDate: date.timeIntervalSinceReferenceDate)
    let milliseconds = moment?.localMilliseconds ?? 0
    let fraction = (milliseconds % 1000 + 1000) % 1000
    let second = Date(timeIntervalSinceReferenceDate: Double((milliseconds - fraction) / 1000))
    let known = latest.flatMap { $0.second == second ? $0.text : nil }
    let text = known ?? String(second.formatted(.iso8601).dropLast())
    latest = (second, text)
    let padding = fraction < 10 ? ".00" : fraction < 100 ? ".0" : "."
    return Stamp(
      time: text + (padding + String(fraction) + "Z"), seed: seeds.next() >> 11, fallback: second)
  }
}

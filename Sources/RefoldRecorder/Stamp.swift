/// The time and seed of one record, and the context that they stand for.
struct Stamp {
  let time: String
  /// At most 53 bits, so that tools which hold JSON numbers in doubles keep it whole.
  let seed: UInt64
  /// What a replay makes of the two.
  let context: ActionContext
}

struct Stamper {
  private var seeds: SeededGenerator = SeededGenerator(seed: .random(in: 0 ... .max))
  private let text: ByteBuffer = ByteBuffer()

  /// The time is rounded to a millisecond. One that ISO 8601 cannot spell is the start of 2001.
  mutating func stamp(at date: Date) -> Stamp {
    let (rounded, seed) = (
      (date.timeIntervalSinceReferenceDate * 1000).rounded() / 1000, seeds.next() >> 11
    )
    text.truncate(to: 0)
    guard let time = Timestamp(sinceReferenceDate: rounded),
      text.append(iso8601: time, fewestDigits: 3)
    else { return stamp(at: Date(timeIntervalSinceReferenceDate: 0)) }
    return Stamp(time: text.string, seed: seed, context: ActionContext(now: time.date, seed: seed))
  }
}

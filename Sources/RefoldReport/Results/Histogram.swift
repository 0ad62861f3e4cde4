/// Durations in constant memory. Percentiles are exact below 256 ns, and within 1% above.
package struct Histogram {
  private static let significantBits: Int = 8

  package private(set) var count: Int = 0
  package private(set) var total: Int = 0
  package private(set) var maximum: Int = 0
  private var buckets: [Int] = []

  package init() {}

  package mutating func add(_ nanoseconds: Int) {
    count += 1
    total += nanoseconds
    maximum = max(maximum, nanoseconds)
    let shift = max(0, Int.bitWidth - nanoseconds.leadingZeroBitCount - Self.significantBits)
    let bucket = shift << Self.significantBits + nanoseconds >> shift
    if bucket >= buckets.count { buckets += repeatElement(0, count: bucket + 1 - buckets.count) }
    buckets[bucket] += 1
  }

  /// The least duration that `percent` of all are no longer than.
  package func percentile(_ percent: Int) -> Int {
    var remaining = (count * percent + 99) / 100
    for (bucket, count) in buckets.enumerated() {
      remaining -= count
      guard remaining <= 0 else { continue }
      let (shift, digits) = bucket.quotientAndRemainder(dividingBy: 1 << Self.significantBits)
      return min(maximum, (digits + 1) << shift - 1)
    }
    return maximum
  }
}

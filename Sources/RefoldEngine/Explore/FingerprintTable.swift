/// A plain value for each of some fingerprints. They are hashes already, which `Dictionary` would hash again.
struct FingerprintTable<Stored>: ~Copyable {
  struct Bucket {
    /// Its lowest bit is set in any bucket that is in use.
    var first: UInt64 = 0
    var second: UInt64 = 0
    var stored: Stored
  }

  private(set) var count: Int = 0
  private var buckets: PlainList<Bucket> = PlainList()

  /// What the next growth would take, in bytes.
  var sizeOfGrowth: Int { 2 * buckets.count * MemoryLayout<Bucket>.stride }

  subscript(fingerprint: Fingerprint) -> Stored? {
    guard count > 0 else { return nil }
    let bucket = buckets[place(of: fingerprint.first | 1, fingerprint.second)]
    return bucket.first == 0 ? nil : bucket.stored
  }

  /// Returns false, and changes nothing, if it was there already.
  @discardableResult @inline(__always)
  mutating func insert(_ fingerprint: Fingerprint, as stored: Stored) -> Bool {
    if 3 &* count >= 2 &* buckets.count { grow(filler: stored) }
    let (first, second) = (fingerprint.first | 1, fingerprint.second)
    let place = place(of: first, second)
    guard buckets[place].first == 0 else { return false }
    buckets[place] = Bucket(first: first, second: second, stored: stored)
    count &+= 1
    return true
  }

  /// The highest bits pick the place, so that growing moves the buckets in order.
  private func place(of first: UInt64, _ second: UInt64) -> Int {
    var place = Int(truncatingIfNeeded: first.multipliedFullWidth(by: UInt64(buckets.count)).high)
    while buckets[place].first != 0,
      buckets[place].first != first || buckets[place].second != second
    {
      place = (place &+ 1) & (buckets.count &- 1)
    }
    return place
  }

  private mutating func grow(filler: Stored) {
    let size = max(64, 2 * buckets.count)
    var old = PlainList<Bucket>(capacity: size)
    for _ in 0..<size { old.append(Bucket(stored: filler)) }
    swap(&old, &buckets)
    for bucket in old.elements where bucket.first != 0 {
      buckets[place(of: bucket.first, bucket.second)] = bucket
    }
  }
}

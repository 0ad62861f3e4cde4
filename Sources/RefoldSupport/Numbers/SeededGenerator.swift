/// SplitMix64. Recorded seeds depend on this sequence, so it is part of the log format.
package struct SeededGenerator: RandomNumberGenerator, Sendable {
  private var state: UInt64

  package init(seed: UInt64) {
    state = seed
  }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }
}

extension Int {
  /// A hash of two numbers, which is the same in every process.
  package func mixed(with other: Int) -> Int {
    var generator = SeededGenerator(seed: UInt64(truncatingIfNeeded: self &* 0x1_0001 ^ other))
    return Int(truncatingIfNeeded: generator.next())
  }
}

/// The time and the fresh ids that a reducer may use while it handles one action.
///
/// The recorder hands one to the live app and writes down what it was made from, so a replay
/// gives the reducer the very same values.
public struct ActionContext: Sendable {
  /// When the action was recorded, to the millisecond.
  public let now: Date
  private let generator: Generator

  /// Makes a context by hand, as for a unit test. Equal seeds give equal ids.
  public init(now: Date, seed: UInt64) {
    self.now = now
    self.generator = Generator(state: seed)
  }

  /// A version 4 UUID, different at each call.
  public func uuid() -> UUID {
    var bytes: uuid_t = unsafeBitCast(generator.nextPair(), to: uuid_t.self)
    bytes.6 = bytes.6 & 0x0F | 0x40
    bytes.8 = bytes.8 & 0x3F | 0x80
    return UUID(uuid: bytes)
  }

  private final class Generator: @unchecked Sendable {
    private let monitor: Monitor = Monitor()
    private var numbers: SeededGenerator

    init(state: UInt64) {
      numbers = SeededGenerator(seed: state)
    }

    func nextPair() -> (UInt64, UInt64) {
      monitor.locked { (numbers.next().littleEndian, numbers.next().littleEndian) }
    }
  }
}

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

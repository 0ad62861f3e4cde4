/// The time and the fresh ids that a reducer may use while it handles one action.
///
/// The recorder hands one to the live app and writes down what it was made from, so a replay
/// gives the reducer the very same values.
public struct ActionContext: Sendable {
  /// When the action was recorded, to the millisecond.
  public let now: Date
  private let generator: Locked<SeededGenerator>

  /// Makes a context by hand, as for a unit test. Equal seeds give equal ids.
  public init(now: Date, seed: UInt64) {
    self.now = now
    self.generator = Locked(SeededGenerator(seed: seed))
  }

  /// A version 4 UUID, different at each call.
  public func uuid() -> UUID {
    var bytes = generator.locked { numbers in
      unsafeBitCast((numbers.next().littleEndian, numbers.next().littleEndian), to: uuid_t.self)
    }
    bytes.6 = bytes.6 & 0x0F | 0x40
    bytes.8 = bytes.8 & 0x3F | 0x80
    return UUID(uuid: bytes)
  }
}

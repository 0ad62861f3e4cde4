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

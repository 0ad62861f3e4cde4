/// Says when a checkpoint is due, so that checkpoints take a bounded share of a log and of the app's time.
///
/// Each action earns some bytes and some time, and each state that is written spends them.
struct CheckpointBudget {
  private static let nanosecondsPerAction: Int = 10_000
  private static let startingNanoseconds: Int = 5_000_000
  private static let widestSpacing: Int = 16

  /// Overrides the budget.
  let interval: Int?
  let isAutomatic: Bool
  /// What the latest state took.
  private(set) var lastSize: Int = 0
  private var lastNanoseconds: Int = 0
  private var lastStep: Int = 0
  private var bytes: Int = 64 << 10
  private var nanoseconds: Int = startingNanoseconds

  init(interval: Int?, isAutomatic: Bool) {
    self.interval = interval
    self.isAutomatic = isAutomatic
  }

  func isDue(afterStep step: Int) -> Bool {
    if let interval { return step - lastStep >= max(1, interval) }
    guard isAutomatic, step > lastStep else { return false }
    // However large its state, a short session gets these two.
    if step == 1 || step == Self.widestSpacing { return true }
    return step - lastStep >= min(lastStep, Self.widestSpacing) && bytes >= lastSize
      && nanoseconds >= lastNanoseconds
  }

  mutating func earn(forRecordOfSize size: Int) {
    bytes += size * 4 / 5
    // Time that was saved long ago must not pay for a burst now.
    nanoseconds = min(
      nanoseconds + Self.nanosecondsPerAction, max(Self.startingNanoseconds, lastNanoseconds))
  }

  mutating func spend(size: Int, nanoseconds time: Int, afterStep step: Int) {
    (lastSize, lastNanoseconds, lastStep) = (size, time, step)
    bytes -= size
    nanoseconds -= time
  }
}

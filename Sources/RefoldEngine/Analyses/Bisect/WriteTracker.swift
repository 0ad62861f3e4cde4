/// Finds out roughly when one part of a live state last changed, at little cost to the reducer.
///
/// Seeing a change takes a copy of the old value, and while that is held the reducer must copy whatever
/// it mutates. So after a change the tracker lets go and sleeps for some steps. The last change is then
/// in the last stretch that it slept through.
struct WriteTracker {
  /// The steps among which the last change is; `nil` if there was none.
  private(set) var lastStretch: ClosedRange<Int>?
  private let read: (Arena) throws -> Value
  private let numbering: Numbering = Numbering()
  private let scratch: Arena = Arena()
  private var held: Snapshot = Snapshot()
  private var isAwake: Bool = false

  /// - Parameter read: Gives a view of the live value, which it may have to compute in the arena.
  init(reading read: @escaping (Arena) throws -> Value) {
    self.read = read
  }

  /// Call this at each step from the start, up to the one before `target`.
  mutating func observe(step: Int, before target: Int) throws {
    guard step >= lastStretch?.upperBound ?? 0 else { return }
    defer { scratch.reset() }
    let live = try read(scratch)
    if isAwake {
      if held.state.isUntouched(in: live) { return }
      let now = try scratch.capture(live, after: held.state, numbering: numbering)
      if !Comparison.areSame(held.state, now, in: scratch) {
        // Longer sleeps save copies now, and cost diffs in the pass that looks closer.
        let length = min(4 * Int(Double(target).squareRoot()), (target - step) / 2)
        lastStretch = step...step + length
        isAwake = false
        if length > 0 { return held.empty() }
      }
    }
    try held.refill { try $0.capture(live, numbering: numbering) }
    isAwake = true
  }
}

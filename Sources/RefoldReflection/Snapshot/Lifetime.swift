/// The time for which an arena's memory is valid. A debug build traps on its use after that.
///
/// One that has not begun is not checked, as for memory that is the app's.
struct Lifetime {
  #if DEBUG
    /// Counters are never freed, so that an ended lifetime can still look at its own.
    private static let spareCounters: Locked<[Immortal<Int>]> = Locked([])

    private var start: (counter: Immortal<Int>, count: Int)?

    static func begin() -> Lifetime {
      let counter = spareCounters.locked { $0.popLast() } ?? Immortal(0)
      return Lifetime(start: (counter, counter.value))
    }

    func end() {
      guard let counter = start?.counter else { return }
      counter.value += 1
      Self.spareCounters.locked { $0.append(counter) }
    }

    func confirm() {
      precondition(start?.counter.value == start?.count, "a value was used after its arena's reset")
    }
  #else
    static func begin() -> Lifetime { Lifetime() }
    func end() {}
    func confirm() {}
  #endif
}

/// The time for which some memory is valid. A debug build traps on its use after that, and a release
/// build stores nothing.
package struct Lifetime {
  #if DEBUG
    /// Counters are never freed, so that an ended lifetime can still look at its own.
    private static let spareCounters: Locked<[Immortal<Int>]> = Locked([])

    private var counter: Immortal<Int>?
    private var count: Int = 0
  #endif

  /// One that is not checked, as for memory that is the app's.
  package init() {}

  package static func begin() -> Lifetime {
    #if DEBUG
      var lifetime = Lifetime()
      lifetime.counter = spareCounters.locked { $0.popLast() } ?? Immortal(0)
      lifetime.count = lifetime.counter?.value ?? 0
      return lifetime
    #else
      Lifetime()
    #endif
  }

  package func end() {
    #if DEBUG
      counter?.value += 1
      if let counter { Self.spareCounters.locked { $0.append(counter) } }
    #endif
  }

  @inline(__always)
  package func confirm() {
    #if DEBUG
      precondition(counter?.value ?? 0 == count, "a value was used after its arena had been reset")
    #endif
  }
}

import RefoldEngine
import Testing

#if DEBUG && compiler(>=6.2) && (os(macOS) || os(Linux))
  /// A debug build traps where a release build would read the wrong memory.
  struct MemoryCheckTests {
    @Test func aSlotKnowsItsType() async {
      await #expect(processExitsWith: .success) { [1].lendEach { _ = $0.load(as: Int.self) } }
      await #expect(processExitsWith: .failure) { [1].lendEach { _ = $0.load(as: Double.self) } }
    }

    @Test func aValueEndsWithItsArena() async {
      await #expect(processExitsWith: .success) { Self.readValue(afterReset: false) }
      await #expect(processExitsWith: .failure) { Self.readValue(afterReset: true) }
    }

    private static func readValue(afterReset: Bool) {
      withExtendedLifetime(Arena()) { arena in
        let value = arena.store(1)
        if afterReset { arena.reset() }
        _ = value.loaded
      }
    }
  }
#endif

import Examples
import Foundation
import RefoldEngine
import Testing

@MainActor
struct AutoreleaseTests {
  #if canImport(ObjectiveC)
    private struct Watch { weak var latest: NSObject? }

    @Test func whatAReducerAutoreleasesIsGoneAfterItsStep() throws {
      let scratch = try Scratch()
      let feature = Feature("f", initial: Watch()) { (watch: inout Watch, _: String) in
        watch.latest = Unmanaged.passRetained(NSObject()).autorelease().takeUnretainedValue()
      }
      .invariant("isFreed") { $0.latest == nil }
      let replay = try feature.replay(URL(fileURLWithPath: scratch.write(#""a" "b""#, to: "log")))
      #expect(replay.steps.count == 2 && replay.violations.isEmpty)
    }
  #else
    /// A stand-in for Objective-C's runtime marks each pool that is opened and drained.
    @Test(
      .startsPrograms,
      .enabled(if: (try? shell("command -v clang").status) == 0, "there is no C compiler"))
    func eachStepHasAPool() throws {
      let scratch = try Scratch()
      try scratch.write(
        """
        #include <unistd.h>
        void *objc_autoreleasePoolPush(void) { write(2, "(", 1); return ""; }
        void objc_autoreleasePoolPop(void *pool) { write(2, ")", 1); }
        """, to: "pool.c")
      let outcome = try shell(
        "clang -w -shared -fPIC pool.c -o pool.so && LD_PRELOAD=./pool.so refold bisect --no-worker "
          + shellWord(fixture("transfer/completed.ndjson")), in: scratch.path)
      #expect(outcome.status == 0)
      #expect(outcome.errors.contains(String(repeating: "(())", count: 7)))
    }
  #endif
}

/// How deep a recursive walk is. Values can nest deeper than any one stack allows, so every so
/// often a walk goes on in a thread with a fresh stack, and waits for it.
package struct WalkDepth {
  /// Few, since the caller's own stack may be small.
  private static var levelsOnFirstStack: Int { 64 }
  private static var levelsOnFreshStack: Int { 1024 }

  private var levelsLeft: Int

  package static var root: WalkDepth { WalkDepth(levelsLeft: levelsOnFirstStack) }

  package var next: WalkDepth { WalkDepth(levelsLeft: levelsLeft &- 1) }

  package var needsFreshStack: Bool { levelsLeft == 0 }

  @inline(never)
  package func onFreshStack<Result>(_ body: (WalkDepth) -> Result) -> Result {
    var result: Result?
    SystemThread.runAndWait { result = body(WalkDepth(levelsLeft: Self.levelsOnFreshStack)) }
    guard let result else { preconditionFailure("no thread could be started for a deep value") }
    return result
  }
}

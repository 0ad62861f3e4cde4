/// What a pass remembers so as to show values that have only addresses to tell them apart.
///
/// They get numbers in the order of their first sight. So a replay shows when one changes, and two
/// replays still agree.
package final class Numbering {
  /// Keeps only what the latest two states had. An older address may have come to mean something else.
  private struct Recent<Fact> {
    private var current: [Int: Fact] = [:]
    private var earlier: [Int: Fact] = [:]

    mutating func age() {
      guard !current.isEmpty || !earlier.isEmpty else { return }
      earlier = current
      current = [:]
    }

    mutating func fact(about address: Int, orElse make: () -> Fact) -> Fact {
      let fact = current[address] ?? earlier[address] ?? make()
      current[address] = fact
      return fact
    }
  }

  /// What is slow to spell, and seldom changes.
  var spellings: [AnyHashable: String] = [:]
  private var keyPaths: [AnyKeyPath: Int] = [:]
  @exclusivity(unchecked) private var identifiers: Recent<Int> = Recent()
  private var identifierCount: Int = 0
  @exclusivity(unchecked) private var words: Recent<[Int64]> = Recent()

  package init() {}

  /// Call this before each state is captured.
  package func beginState() {
    identifiers.age()
    words.age()
  }

  func number(of keyPath: AnyKeyPath) -> Int {
    if keyPaths[keyPath] == nil { keyPaths[keyPath] = keyPaths.count + 1 }
    return keyPaths[keyPath] ?? 0
  }

  func number(of identifier: ObjectIdentifier) -> Int {
    identifiers.fact(about: Int(bitPattern: identifier)) {
      identifierCount += 1
      return identifierCount
    }
  }

  func firstWords(at address: Int, now: [Int64]) -> [Int64] {
    words.fact(about: address) { now }
  }
}

/// The pass of shrinking that leaves actions out. It shrinks quickly, and then has fresh processes bear that out.
struct ActionDropper {
  /// How many candidates are tried side by side.
  private static let batchSize: Int = 8
  /// Starting a process takes as long as folding thousands of actions.
  private static let mostFreshTries: Int = 64

  let whole: Script
  let oracle: FailureOracle
  /// Is told the length of the best result so far.
  var progress: (Int) -> Void = { _ in }

  /// The places of the actions that must stay. They are not minimal if it was interrupted.
  func run(keeping finding: Finding) throws -> (kept: [Int], isMinimal: Bool) {
    guard finding.step > 0 else {
      throw RefoldError(
        .other("\(finding.failure.name) fails in the initial state, before any action"))
    }
    // `sound` is always known to fail in a fresh process.
    var sound = Shrinker(Array(0..<whole.count), failing: finding)
    // The actions alone may not fail as the log did, if comparing a checkpoint had a hand in it.
    guard try finding.failure.halt?.kind == .hang || fails(sound, .final) else {
      throw RefoldError(.notReproducible(step: finding.step))
    }
    var quick = sound
    let isShrunk = try isUninterrupted {
      // Where even the whole log does not fail twice in one process, no candidate would.
      if try fails(quick, .quick), try fails(quick, .quick) { try run(&quick, .quick) }
    }
    let isConfirmed = try isUninterrupted {
      let isSound = try fails(quick, .final)
      if isSound { sound = quick }
      if isShrunk, try !isSound || canDropOne(of: sound.best) { try run(&sound, .sure) }
    }
    return (sound.best, isShrunk && isConfirmed)
  }

  private func fails(_ shrinker: Shrinker<Int>, _ rigor: FailureOracle.Rigor) throws -> Bool {
    try oracle.fails(.actions(whole.keeping(shrinker.best)), rigor)
  }

  private func run(_ shrinker: inout Shrinker<Int>, _ rigor: FailureOracle.Rigor) throws {
    try shrinker.run { actions, bestCount in
      progress(bestCount)
      return try oracle.finding(inAnyOf: [.actions(whole.keeping(actions))], rigor)
    }
  }

  /// Whether a fresh process can do with less than a used one could. Of many actions, a spread is tried.
  private func canDropOne(of actions: [Int]) throws -> Bool {
    guard actions.count > 1 else { return false }
    let script = whole.keeping(actions)
    let spacing = (actions.count - 1) / Self.mostFreshTries + 1
    let steps = Array(stride(from: 1, through: actions.count, by: spacing))
    return try stride(from: 0, to: steps.count, by: Self.batchSize).contains { first in
      let batch = steps[first...].prefix(Self.batchSize)
      return try oracle.finding(inAnyOf: batch.map { .actions(script.removing(step: $0)) }, .sure)
        != nil
    }
  }
}

/// Returns false if Ctrl-C cut `work` short.
func isUninterrupted(_ work: () throws -> Void) throws -> Bool {
  do {
    try work()
    return true
  } catch is Interruption {
    return false
  }
}

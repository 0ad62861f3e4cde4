/// Visits states nearest first, and never goes on twice from one.
struct BreadthFirstSearch: ~Copyable {
  private let explorer: Explorer
  private let tree: SearchTree
  private let memoryLimit: Int
  private var visited: FingerprintTable<Void> = FingerprintTable()
  private var moves: PlainList<SearchTree.Move> = PlainList()
  /// The nodes before this one have been gone on from.
  private var next: Int32
  /// Whether it has reached the longest path that a journal can hold.
  private var hasCutPath: Bool = false
  private(set) var coverage: Exploration.Coverage = Exploration.Coverage()

  /// - Parameter memoryLimit: The process's peak, in bytes, at which to give up.
  init(with explorer: Explorer, memoryLimit: Int) {
    self.explorer = explorer
    self.tree = explorer.tree
    self.memoryLimit = memoryLimit
    self.next = Int32(tree.nodes.count)
  }

  /// Searches from the starts, and if that ends, from the other states that the logs reach.
  ///
  /// - Parameter report: Is told how far it has got, at each new depth and at the end.
  mutating func run(from seeds: Seeds, report: (Exploration.Coverage) throws -> Void) throws {
    let firstNode = tree.nodes.count
    defer { tree.forgetNodes(from: firstNode) }
    do {
      for (nodes, isFromStart) in [(seeds.starts, true), (seeds.reached, false)]
      where !coverage.hasHitMemoryLimit {
        explorer.journal[.isShortest] = isFromStart && explorer.sendsInventions ? 1 : 0
        for node in nodes {
          try tree.go(to: node)
          if visited.insert(try tree.fingerprint(), as: ()) {
            _ = tree.keep(after: tree.here.parent)
          }
        }
        try exhaustQueue(claimingDepth: isFromStart, report: report)
      }
      coverage.isComplete =
        !coverage.hasHitMemoryLimit && Int(next) == tree.nodes.count && !hasCutPath
    } catch Explorer.Stop.outOfBudget {}
    explorer.journal[.isShortest] = 0
    try report(latestCoverage())
  }

  private mutating func latestCoverage() -> Exploration.Coverage {
    coverage.stateCount = visited.count
    coverage.actionCount = explorer.sentCount
    coverage.pendingLimit = tree.hasDroppedEffect ? SearchTree.Pending.limit : nil
    return coverage
  }

  private mutating func exhaustQueue(
    claimingDepth: Bool, report: (Exploration.Coverage) throws -> Void
  ) throws {
    while Int(next) < tree.nodes.count {
      let depth = Int(tree.nodes[Int(next)].depth)
      if claimingDepth, depth > coverage.depth {
        coverage.depth = depth
        // A crash would lose a report that was not made, but a long, thin search must not make too many.
        if depth < 32 || depth.nonzeroBitCount == 1 { try report(latestCoverage()) }
      }
      if next & 63 == 0, peakMemory() + visited.sizeOfGrowth > memoryLimit {
        coverage.hasHitMemoryLimit = true
        return
      }
      if depth < Journal.longestPath {
        try AutoreleasePool.draining { try goOn(from: next) }
      } else {
        hasCutPath = true
      }
      tree.dropCopy(of: next)
      next &+= 1
    }
  }

  private mutating func goOn(from node: Int32) throws {
    try tree.go(to: node)
    moves.truncate(to: 0)
    try explorer.addMoves(to: &moves)
    var isAtNode = true
    for move in moves.elements {
      if !isAtNode { try tree.go(to: node) }
      isAtNode = try !explorer.take(move)
      guard !isAtNode else { continue }
      try explorer.confirmAnswersAreKnown()
      if visited.insert(try tree.fingerprint(), as: ()) { _ = tree.keep(after: node) }
    }
  }
}

/// Takes long walks at random, mostly from states that showed something new.
///
/// Each walk keeps to a few kinds of action, since a limit is never reached if every add has its remove.
struct RandomSearch: ~Copyable {
  private static let mostKeptStates: Int = 20_000
  private static let mostCopies: Int = 2000

  private let explorer: Explorer
  private let tree: SearchTree
  private let seeds: Seeds
  private let memoryLimit: Int
  private var random: SeededGenerator
  /// The guesses, by their names.
  private let groups: [BorrowedArray<ActionID>]
  private let storage: Arena = Arena()
  private var moves: PlainList<SearchTree.Move> = PlainList()
  /// A bit for each change that has been seen, by its hash.
  private var seen: [UInt64] = Array(repeating: 0, count: 1 << 16)
  private var novelNodes: [Int32] = []
  /// A bit for each name that this walk sends, by its place modulo 64.
  private var favouredNames: UInt64 = .max
  private var favouredGroups: [BorrowedArray<ActionID>] = []
  private var stepsSinceNovelty: Int = 0

  init(with explorer: Explorer, from seeds: Seeds, seed: UInt64, memoryLimit: Int) {
    self.explorer = explorer
    self.tree = explorer.tree
    self.seeds = seeds
    self.memoryLimit = memoryLimit
    self.random = SeededGenerator(seed: seed)
    let table = explorer.tree.table
    let guesses = explorer.guesser.constants.elements.filter {
      !explorer.tree.declared.isAnswer($0)
    }
    self.groups = Dictionary(grouping: guesses) { table[$0].name }.sorted { $0.key < $1.key }.map {
      [storage] _, ids in storage.list(count: ids.count) { ids[$0] }
    }
  }

  /// Goes on until the budget is spent, or nothing can be sent from anywhere.
  mutating func run() throws {
    var idleCount = 0
    while idleCount < 1000 {
      let hasStepped = try AutoreleasePool.draining { try walk(from: nextStart()) }
      idleCount = hasStepped ? 0 : idleCount + 1
    }
  }

  private mutating func pick(_ count: Int) -> Int {
    Int(truncatingIfNeeded: random.next().multipliedFullWidth(by: UInt64(count)).high)
  }

  private mutating func nextStart() -> Int32 {
    switch pick(4) {
    case 0 where !seeds.reached.isEmpty: seeds.reached[pick(seeds.reached.count)]
    case 1 where !novelNodes.isEmpty: novelNodes[pick(novelNodes.count)]
    case 2 where !novelNodes.isEmpty:
      novelNodes[novelNodes.count - 1 - pick(min(novelNodes.count, 16))]
    default: seeds.starts[pick(seeds.starts.count)]
    }
  }

  /// Returns false if it could not take one step.
  private mutating func walk(from start: Int32) throws -> Bool {
    try tree.go(to: start)
    let (first, second) = (random.next(), random.next())
    let one = UInt64(1) &<< UInt64(pick(max(1, tree.table.names.count)) & 63)
    favouredNames = [.max, first | second, first, first & second | one, one][pick(5)]
    favouredGroups = groups.filter { isFavoured($0[0]) }
    if favouredGroups.isEmpty { favouredGroups = groups }
    let length = min(16 << pick(7), Journal.longestPath - Int(tree.here.depth))
    var lastKept = start
    for count in 0..<length {
      guard let move = try nextMove() else { return count > 0 }
      guard try explorer.take(move) else { continue }
      try explorer.confirmAnswersAreKnown()
      if novelNodes.count < Self.mostKeptStates, try isNovel(after: move) {
        lastKept = keepPath(after: lastKept)
      }
    }
    return length > 0
  }

  private mutating func nextMove() throws -> SearchTree.Move? {
    let pending = tree.here.pending
    if pending.count > 0, pick(3) == 0 {
      let place = pick(pending.count)
      let answers = tree.declared.effects[Int(pending.effects[place])].answers
      return (answers[pick(answers.count)], Int32(place))
    }
    // Listing all that can happen takes far longer than trying a guess.
    if !favouredGroups.isEmpty, !tree.declared.listsActions, pick(64) > 0 {
      for attempt in 0..<8 {
        let group =
          attempt < 3 ? favouredGroups[pick(favouredGroups.count)] : groups[pick(groups.count)]
        // The first of a group are the likeliest.
        let id = group[pick(1 + pick(group.count))]
        if try explorer.uiCanSend(id) { return (id, SearchTree.unprompted) }
      }
    }
    moves.truncate(to: 0)
    try explorer.addMoves(to: &moves)
    guard moves.count > 0 else { return nil }
    for _ in 0..<4 {
      let move = moves[pick(moves.count)]
      if isFavoured(move.action) { return move }
    }
    return moves[pick(moves.count)]
  }

  /// Swift 6.0 fails to compile this as a method that only borrows.
  private mutating func isFavoured(_ id: ActionID) -> Bool {
    favouredNames &>> UInt64(tree.table[id].name & 63) & 1 == 1
  }

  /// Whether some part has a measure that it never had, or this action has never led to such an outline.
  private mutating func isNovel(after move: SearchTree.Move) throws -> Bool {
    stepsSinceNovelty += 1
    // Looking takes longer than a step, so once little is new it is done only now and then.
    guard stepsSinceNovelty < 2000 || pick(16) == 0 else { return false }
    var (isNovel, outline) = (false, tree.table[move.action].name)
    func see(_ hash: Int) {
      let (word, bit) = (hash &>> 6 & 0xFFFF, UInt64(1) &<< UInt64(hash & 63))
      guard seen[word] & bit == 0 else { return }
      seen[word] |= bit
      isNovel = true
    }
    try tree.forEachMeasure { place, measure in
      see((place &* 0x1_0001 &+ measure) &* 0x2545_F491_4F6C_DD1D &>> 32)
      outline = outline &* 31 &+ min(3, max(-1, measure))
    }
    see(outline.mixed(with: tree.here.pending.count))
    if isNovel { stepsSinceNovelty = 0 }
    return isNovel
  }

  /// Adds the steps since `ancestor` to the tree. Only the last is ever gone to.
  private mutating func keepPath(after ancestor: Int32) -> Int32 {
    var parent = ancestor
    for depth in Int(tree.nodes[Int(ancestor)].depth) + 1..<Int(tree.here.depth) {
      tree.nodes.append(
        SearchTree.Node(
          parent: parent, action: explorer.journal[depth: depth - 1], depth: Int16(depth)))
      parent = Int32(tree.nodes.count - 1)
    }
    if novelNodes.count >= Self.mostCopies {
      tree.dropCopy(of: novelNodes[novelNodes.count - Self.mostCopies])
    }
    novelNodes.append(tree.keep(after: parent, withCopy: peakMemory() < memoryLimit))
    return novelNodes[novelNodes.count - 1]
  }
}

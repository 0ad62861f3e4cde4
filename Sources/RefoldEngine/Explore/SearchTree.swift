/// A live state with its pending effects, and the tree of paths by which a search can return to others.
final class SearchTree {
  /// The effects that have not answered yet. A fourth is dropped, which is legal, since an effect need not answer.
  struct Pending {
    static var limit: Int { 3 }

    /// Their numbers from the highest down, then -1.
    private(set) var effects: SIMD4<Int32> = SIMD4(repeating: -1)

    var count: Int { effects[0] < 0 ? 0 : effects[1] < 0 ? 1 : effects[2] < 0 ? 2 : 3 }

    /// Returns false if there is no room.
    mutating func add(_ effect: Int32) -> Bool {
      var place = count
      guard place < Self.limit else { return false }
      while place > 0, effects[place - 1] < effect {
        effects[place] = effects[place - 1]
        place -= 1
      }
      effects[place] = effect
      return true
    }

    mutating func remove(at place: Int) {
      for index in place..<Self.limit { effects[index] = effects[index + 1] }
    }
  }

  struct Node {
    var pending: Pending = Pending()
    /// -1 at a start.
    var parent: Int32 = -1
    /// At a start, the number of its log.
    var action: ActionID
    var depth: Int16 = 0
    /// The explorer's number for the set of rules that the latest step broke; 0 for none.
    var brokenRules: UInt16 = 0
    /// The number of a copy of its state, or -1.
    var copy: Int32 = -1
  }

  /// An action, and the place of the pending effect that it answers, or -1.
  typealias Move = (action: ActionID, answered: Int32)
  /// The place of the effect in a move that answers none.
  static var unprompted: Int32 { -1 }

  let declared: DeclaredActions
  let table: ActionTable
  let live: LiveState
  /// The node that the live state would be.
  @exclusivity(unchecked) var here: Node = Node(action: 0)
  @exclusivity(unchecked) var nodes: PlainList<Node> = PlainList()
  @exclusivity(unchecked) private(set) var hasDroppedEffect: Bool = false
  /// When the last of the logs ends.
  var timeBase: Timestamp?

  /// The node that was last gone to. The journal has the path from there on, and the rest only on demand.
  @exclusivity(unchecked) private var anchor: Int32 = -1
  private let starts: [LogStart]
  private let journal: Journal
  private let stepper: Stepper
  private let pool: ValuePool
  private let parts: BorrowedArray<Value>
  private let expression: Expression?
  private let detail: Pass.Detail
  private let isAlwaysCopyable: Bool
  private let usesContext: Bool
  private let storage: Arena = Arena()
  private let scratch: Arena = Arena()
  @exclusivity(unchecked) private var latest: Step = Step(.start, number: 0)

  /// - Parameters:
  ///   - log: Gives the feature.
  ///   - starts: One for each log of the search.
  init(
    of log: Log, startingAs starts: [LogStart], expression: Expression?, answerNames: [String],
    journal: Journal
  ) throws {
    self.starts = starts
    self.journal = journal
    self.expression = expression
    detail = expression == nil ? .failures : .states
    stepper = try Stepper(for: log, Pass.Options(.failures)) { try starts[0].makeLive() }
    live = stepper.live
    let values = [live.state] + live.memories.compactMap { $0 }
    parts = storage.list(count: values.count) { values[$0] }
    pool = ValuePool(of: values)
    declared = DeclaredActions(
      of: try log.feature, state: live.state.slot, tracker: stepper.tracker,
      answerNames: answerNames)
    table = declared.table
    isAlwaysCopyable = ([live.wholeState] + values).allSatisfy(\.layout.isAlwaysCopyable)
    usesContext = try log.feature.usesContext
  }

  var tracker: ActivityTracker { stepper.tracker }
  /// What the latest step broke.
  var failures: [Failure] { latest.failures }
  var hasFailures: Bool { !latest.failures.isEmpty }

  /// The time and seed of an action that comes from no log.
  static func stamp(atDepth depth: Int, after base: Timestamp?) -> Stamp {
    let start2027: Double = 820_454_400
    let now = Timestamp(
      sinceReferenceDate: (base?.sinceReferenceDate.rounded(.up) ?? start2027) + Double(depth + 1))
    var stamp = Stamp(line: depth + 2)
    (stamp.envelope.time, stamp.now, stamp.seed) = (now, now, UInt64(1_000_000 + depth))
    return stamp
  }

  /// Goes to the state that a log starts from, and checks the rules of it.
  func start(asLog number: Int) throws {
    here = Node(action: ActionID(number))
    anchor = -1
    (journal[.start], journal[.length]) = (number, 0)
    try reset()
    latest = Step(.start, number: 0)
    stepper.forgetState()
    try stepper.start(&latest, in: detail)
    try checkExpression()
  }

  /// Adds the live state to the tree.
  func keep(after parent: Int32, withCopy: Bool = true) -> Int32 {
    here.parent = parent
    here.copy = withCopy && (isAlwaysCopyable || live.isCopyable) ? pool.save() : -1
    nodes.append(here)
    return Int32(truncatingIfNeeded: nodes.count &- 1)
  }

  func dropCopy(of node: Int32) {
    guard nodes[Int(node)].copy >= 0 else { return }
    pool.release(nodes[Int(node)].copy)
    nodes[Int(node)].copy = -1
  }

  func forgetNodes(from first: Int) {
    for node in first..<nodes.count { dropCopy(of: Int32(node)) }
    nodes.truncate(to: first)
    anchor = -1
  }

  /// Completes the path in the journal. It allocates nothing, so a dying process may call it.
  func writePath() {
    guard anchor >= 0 else { return }
    var current = nodes[Int(anchor)]
    while current.parent >= 0 {
      journal[depth: Int(current.depth) &- 1] = current.action
      current = nodes[Int(current.parent)]
    }
    journal[.start] = Int(current.action)
  }

  func go(to node: Int32) throws {
    anchor = node
    let target = nodes[Int(node)]
    if target.copy >= 0 { pool.restore(target.copy) } else { try refold(to: target) }
    here = target
    stepper.forgetState()
    journal[.length] = Int(target.depth)
  }

  /// Notes that an action is about to be judged or sent, in case that crashes.
  func announce(_ action: ActionID) throws {
    if !table[action].isInJournal { try describe(action) }
    journal[depth: Int(here.depth)] = action
    journal[.length] = Int(here.depth) &+ 1
  }

  func take(_ move: Move) throws {
    try announce(move.action)
    try step(move.action, atDepth: Int(here.depth))
    here.action = move.action
    here.depth &+= 1
    if detail != .failures { try checkExpression() }
    if declared.hasEffects { try updatePending(after: move) }
  }

  /// Of the state, the monitors' memories and the pending effects.
  func fingerprint() throws -> Fingerprint {
    var fingerprint = Fingerprint()
    scratch.reset()
    for part in parts { try fingerprint.add(part, using: scratch, numbering: live.numbering) }
    for place in 0..<here.pending.count {
      fingerprint.add(word: UInt64(here.pending.effects[place]))
    }
    return fingerprint
  }

  func forEachMeasure(_ visit: (_ place: Int, _ measure: Int) -> Void) throws {
    scratch.reset()
    let state =
      live.state.layout.mayHoldReference
      ? try scratch.capture(live.state, numbering: live.numbering) : live.state
    state.forEachMeasure(in: scratch, visit)
  }

  private func step(_ action: ActionID, atDepth depth: Int) throws {
    let entry = table[action]
    latest.becomeNextAction()
    (latest.number, latest.stamp.line) = (depth &+ 1, depth &+ 2)
    if usesContext { latest.stamp = entry.stamp ?? Self.stamp(atDepth: depth, after: timeBase) }
    guard entry.sharesObject else { return try stepper.take(entry.slot, as: &latest, in: detail) }
    try withExtendedLifetime(Arena()) {
      try stepper.take(table.freshCopy(of: action, in: $0), as: &latest, in: detail)
    }
  }

  private func checkExpression() throws {
    guard let expression, try !expression.isTrue(at: latest) else { return }
    latest.failures.append(.violation(rule: expression.source, reason: nil))
  }

  private func updatePending(after move: Move) throws {
    if move.answered >= 0 { here.pending.remove(at: Int(move.answered)) }
    try declared.forEachEffect(of: table[move.action].slot) { effect, cancelsOthers in
      let declaration = declared.effects[Int(effect)].declaration
      for place in (0..<here.pending.count).reversed()
      where cancelsOthers
        && declared.effects[Int(here.pending.effects[place])].declaration == declaration
      {
        here.pending.remove(at: place)
      }
      if !here.pending.add(effect) { hasDroppedEffect = true }
    }
  }

  /// A state that holds an object cannot be copied, so it is made again from the nearest one that could be.
  private func refold(to target: Node) throws {
    writePath()
    var base = target
    while base.copy < 0, base.parent >= 0 { base = nodes[Int(base.parent)] }
    if base.copy >= 0 { pool.restore(base.copy) } else { try reset() }
    stepper.forgetState()
    for depth in Int(base.depth)..<Int(target.depth) {
      journal[.length] = depth + 1
      try step(journal[depth: depth], atDepth: depth)
    }
  }

  private func reset() throws {
    let fresh = try tracker.during(.startingState) { try starts[journal[.start]].makeLive() }
    for (part, value) in zip(parts, [fresh.state] + fresh.memories.compactMap { $0 }) {
      part.layout.replace(part.slot, with: value.loaded)
    }
    live.lacksPast = starts.contains(where: \.lacksPast)
    withExtendedLifetime(fresh) {}
  }

  private func describe(_ action: ActionID) throws {
    let entry = table[action]
    table.markInJournal(action)
    let sent = Journal.SentAction(
      name: table.names[entry.name].string, json: table.json(of: action),
      fingerprint: entry.fingerprint,
      origin: entry.origin, stamp: entry.stamp)
    try journal.add(.sent(action, sent))
  }
}

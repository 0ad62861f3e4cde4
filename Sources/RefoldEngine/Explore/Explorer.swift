/// One worker's share of a search: what may be sent where, what has failed, and how much is left to spend.
final class Explorer {
  /// Thrown to end a phase.
  enum Stop: Error {
    case outOfBudget
    /// An action has turned out to be an answer, and may have been sent unprompted.
    case learnedAnswer
  }

  private static let mostFailuresPerRule: Int = 8

  let tree: SearchTree
  let guesser: ActionGuesser
  let journal: Journal
  /// Whether guesses with made-up values are sent.
  @exclusivity(unchecked) var sendsInventions: Bool = true
  private var sentNames: Set<Int> = []
  /// The actions that the UI has sent, and the answers that have come.
  private(set) var sentCount: Int = 0

  private let job: ExploreJob
  private let console: Console?
  /// The sets of rules that have been broken together, by their numbers.
  private var ruleSets: [Set<String>] = [[]]
  private let hasSuspects: Bool
  private var suspects: [Int: CrashAvoidance.Suspect] = [:]
  private var shortestFailures: [[String?]: Int] = [:]
  @exclusivity(unchecked) private var knownAnswerCount: Int
  @exclusivity(unchecked) private var wasSent: PlainList<Bool> = PlainList()
  @exclusivity(unchecked) private var steps: Int
  @exclusivity(unchecked) private var nextCheck: Int = 0
  private var limit: (steps: Int, time: Int) = (.max, .max)

  init(_ job: ExploreJob, tree: SearchTree, journal: Journal, console: Console?) {
    self.job = job
    self.tree = tree
    self.journal = journal
    self.console = console
    guesser = ActionGuesser(into: tree.table)
    knownAnswerCount = tree.declared.answerCount
    steps = journal[.steps]
    hasSuspects = !job.avoidance.suspects.isEmpty
    for (name, suspect) in job.avoidance.suspects {
      suspects[tree.table.place(of: Name(name))] = suspect
    }
  }

  /// Lets the next phase go on until this share of the whole budget is spent.
  func spend(upTo share: Double) {
    limit = (
      job.settings.steps.map { Int(min(Double($0) * share, 1e18)) } ?? .max,
      job.settings.seconds.map { job.startTime + Int(min($0 * share * 1e9, 1e18)) } ?? .max
    )
    nextCheck = steps
  }

  /// Appends all that can happen in the live state.
  func addMoves(to moves: inout PlainList<SearchTree.Move>) throws {
    if tree.declared.listsActions {
      try add(tree.declared.listedActions(), to: &moves)
    } else {
      for id in guesser.constants.elements where try uiCanSend(id) {
        moves.append((id, SearchTree.unprompted))
      }
      try add(guesser.actions(namingPartsOf: tree.live.state), to: &moves)
    }
    let pending = tree.here.pending
    for place in 0..<pending.count
    where place == 0 || pending.effects[place] != pending.effects[place - 1] {
      for id in tree.declared.effects[Int(pending.effects[place])].answers {
        moves.append((id, Int32(place)))
      }
    }
  }

  private func add(_ ids: BorrowedArray<ActionID>, to moves: inout PlainList<SearchTree.Move>)
    throws
  {
    for id in ids where !moves.elements.contains(where: { $0.action == id }) {
      if try uiCanSend(id) { moves.append((id, SearchTree.unprompted)) }
    }
  }

  func uiCanSend(_ id: ActionID) throws -> Bool {
    let (entry, declared) = (tree.table[id], tree.declared)
    guard sendsInventions || entry.origin != .invented, !declared.isAnswer(id) else { return false }
    guard declared.restrictsActions else { return true }
    guard try declared.allows(entry.slot), try !hasSuspects || isWorthRisk(id) else { return false }
    try tree.announce(id)
    return try declared.passesGuards(entry.slot)
  }

  /// Returns false, and leaves the state as it is, for a move that is likely to crash again.
  func take(_ move: SearchTree.Move) throws -> Bool {
    if steps >= nextCheck { try checkBudget() }
    steps &+= 1
    journal[.steps] = steps
    if hasSuspects { return try takeUnlessLikelyToCrash(move) }
    try send(move)
    return true
  }

  /// Reports the rules that the latest step has turned false. One that stays false is the same failure.
  func noteFailures(afterBreaking before: UInt16) throws {
    let broken = Set(tree.failures.map(\.name))
    if !ruleSets.contains(broken) { ruleSets.append(broken) }
    // Past so many sets, a rule that stays false is only reported again.
    tree.here.brokenRules = ruleSets.firstIndex(of: broken).flatMap { UInt16(exactly: $0) } ?? 0
    for case .violation(let rule, let reason) in tree.failures {
      let depth = Int(tree.here.depth)
      let key = [
        rule, reason,
        depth == 0 ? nil : tree.table.names[tree.table[tree.here.action].name].string,
      ]
      let isNews =
        shortestFailures[key].map { depth < $0 }
        ?? (shortestFailures.keys.count { $0[0] == rule } < Self.mostFailuresPerRule)
      guard !ruleSets[Int(before)].contains(rule), isNews else { continue }
      shortestFailures[key] = depth
      tree.writePath()
      try journal.add(.failed(rule: rule, reason: reason, journal.path))
    }
  }

  /// Lets each failure be reported once more, by a search that knows its path to be the shortest.
  func forgetFailures() {
    shortestFailures = [:]
  }

  /// Throws if an answer has been learned since the last time.
  func confirmAnswersAreKnown() throws {
    if tree.declared.answerCount != knownAnswerCount { try startOver() }
  }

  private func startOver() throws {
    knownAnswerCount = tree.declared.answerCount
    forgetFailures()
    (sentNames, sentCount) = ([], 0)
    wasSent.truncate(to: 0)
    try journal.add(.learnedAnswers(tree.declared.answerNames))
    throw Stop.learnedAnswer
  }

  private func send(_ move: SearchTree.Move) throws {
    let before = tree.here.brokenRules
    try tree.take(move)
    tree.here.brokenRules = 0
    if Int(move.action) >= wasSent.count || !wasSent[Int(move.action)] { try noteSent(move.action) }
    if tree.hasFailures { try noteFailures(afterBreaking: before) }
  }

  private func noteSent(_ id: ActionID) throws {
    while wasSent.count <= Int(id) { wasSent.append(false) }
    wasSent[Int(id)] = true
    if tree.table[id].stamp == nil { sentCount += 1 }
    let name = tree.table[id].name
    if sentNames.insert(name).inserted {
      try journal.add(.took(name: tree.table.names[name].string))
    }
  }

  private func takeUnlessLikelyToCrash(_ move: SearchTree.Move) throws -> Bool {
    guard try isWorthRisk(move.action) else { return false }
    let (name, outline) = (tree.table[move.action].name, journal[.outline])
    try send(move)
    if suspects[name]?.isKnownSafe(outline) == false {
      suspects[name]?.safeOutlines.append(outline)
      try journal.add(.survived(name: tree.table.names[name].string, outline: outline))
    }
    return true
  }

  private func isWorthRisk(_ id: ActionID) throws -> Bool {
    let entry = tree.table[id]
    guard let suspect = suspects[entry.name] else { return true }
    var outline = 0
    try tree.forEachMeasure { place, measure in
      if measure != 0 { outline |= 1 &<< (place.mixed(with: 0) & 63) }
    }
    (journal[.outline], journal[.fingerprint]) = (
      outline, Int(truncatingIfNeeded: try tree.fingerprint().first)
    )
    return suspect.permits(
      entry.fingerprint, inStateWith: journal[.fingerprint], outline: outline,
      isOfLog: entry.stamp != nil)
  }

  private func checkBudget() throws {
    guard steps < limit.steps, Stopwatch.now < limit.time else { throw Stop.outOfBudget }
    nextCheck = min(steps + 64, limit.steps)
    console?.showProgress(
      "exploring: \(grouped(steps)) steps, \(counted(shortestFailures.count, "violation"))")
  }
}

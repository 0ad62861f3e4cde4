/// How far a search may go.
package struct ExploreSettings: Codable {
  package static var defaultSeconds: Double { 10 }

  package var seconds: Double?
  package var steps: Int?
  package var seed: UInt64 = 1
  package var memoryBytes: Int = 1 << 30
  /// A declared rule to report alone, or an expression that must hold besides them.
  package var invariant: String?
  /// Leaves out the breadth-first part.
  package var isOnlyAtRandom: Bool = false

  /// With neither bound it takes the default time.
  package init(seconds: Double?, steps: Int?) {
    self.seconds = seconds ?? (steps == nil ? Self.defaultSeconds : nil)
    self.steps = steps
  }
}

/// Searches until it is done, the budget is spent, or the app's code halts. All that it finds is in the journal.
struct ExploreJob: Job {
  let logs: [LogReference]
  var settings: ExploreSettings
  let files: Journal.Files
  /// On the `Stopwatch`, which all processes share.
  let startTime: Int
  var answerNames: [String] = []
  var timeBase: Timestamp?
  var avoidance: CrashAvoidance = CrashAvoidance()
  /// If there are any, only these are sent, breadth first, for a shorter way to a failure that they lead to.
  var alphabet: [Journal.SentAction] = []

  /// Returns the halt that ended its first try, if one did.
  func run(in context: JobContext) throws -> Halt? {
    if let halt = context.options.knownHalt { return halt }
    let first = try Log(logs[0], in: context)
    let (feature, journal) = (try first.feature, try Journal(files, in: context))
    let isDeclared = feature.invariants.contains { $0.name == settings.invariant }
    let expression = try settings.invariant.flatMap {
      isDeclared ? nil : try Expression(condition: $0, in: first)
    }
    let tree = try SearchTree(
      of: first, startingAs: logs.map { try Log($0, in: context).start() }, expression: expression,
      answerNames: answerNames, journal: journal)
    tree.timeBase = timeBase
    let explorer = Explorer(
      self, tree: tree, journal: journal, console: context.console)
    context.breadcrumb.fileName = "the search"
    context.breadcrumb.willEnd = tree.writePath
    context.lastWords = {
      tree.writePath()
      return "after these actions:\n"
        + journal.path.actions.map { tree.table.json(of: $0) + "\n" }.joined()
    }
    defer { (context.breadcrumb.willEnd, context.lastWords) = (nil, nil) }
    // What the process has already used, or on Linux has inherited as its peak, is not the search's.
    let memoryLimit = peakMemory() + settings.memoryBytes * 7 / 8
    while true {
      do {
        try search(in: context, with: explorer, memoryLimit: memoryLimit)
        break
      } catch Explorer.Stop.learnedAnswer {
        tree.forgetNodes(from: 0)
      } catch Explorer.Stop.outOfBudget {
        break
      }
    }
    for name in tree.table.unrecordableNames {
      try journal.add(.note(.unrecordable(action: name.string)))
    }
    return nil
  }

  private func search(in context: JobContext, with explorer: Explorer, memoryLimit: Int) throws {
    let (tree, journal) = (explorer.tree, explorer.journal)
    explorer.spend(upTo: 1)
    let seeds = try Seeds(from: logs, in: context, with: explorer, followsLogs: alphabet.isEmpty)
    guard alphabet.isEmpty else {
      for action in alphabet {
        if let id = tree.table.id(ofJSON: action.json, from: action.origin) {
          explorer.guesser.add(id)
        }
      }
      var search = BreadthFirstSearch(with: explorer, memoryLimit: memoryLimit)
      return try search.run(from: seeds) { _ in }
    }
    try explorer.confirmAnswersAreKnown()
    try noteBlindSpots(in: tree, journal)
    if !tree.declared.listsActions {
      try tree.tracker.during(.decoding, explorer.guesser.addEdgeValues)
    }
    if !settings.isOnlyAtRandom {
      // Without inventions the same depth takes far fewer steps, and what it finds is likelier to be real.
      if !seeds.reached.isEmpty,
        explorer.guesser.constants.elements.contains(where: { tree.table[$0].origin == .invented }
        ),
        !tree.declared.listsActions
      {
        explorer.spend(upTo: 0.25)
        explorer.sendsInventions = false
        defer { explorer.sendsInventions = true }
        var search = BreadthFirstSearch(
          with: explorer, memoryLimit: memoryLimit - settings.memoryBytes / 2)
        try search.run(from: seeds) { _ in }
        explorer.forgetFailures()
      }
      explorer.spend(upTo: 0.6)
      var search = BreadthFirstSearch(with: explorer, memoryLimit: memoryLimit)
      try search.run(from: seeds) { try journal.add(.covered($0)) }
      if search.coverage.isComplete { return }
    }
    journal[.isAtRandom] = 1
    explorer.spend(upTo: 1)
    let seed = settings.seed &+ UInt64(journal[.steps]) &* 0x9E37_79B9
    var search = RandomSearch(with: explorer, from: seeds, seed: seed, memoryLimit: memoryLimit)
    try search.run()
  }

  private func noteBlindSpots(in tree: SearchTree, _ journal: Journal) throws {
    var blindSpots = BlindSpots()
    let start = try Snapshot(of: tree.live.state, numbering: Numbering())
    blindSpots.add(in: start.state, at: StatePath(), using: start.arena)
    if !blindSpots.paths.isEmpty { try journal.add(.note(.blindSpots(blindSpots.paths))) }
  }
}

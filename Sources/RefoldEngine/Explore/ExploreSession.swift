/// Runs a search to its end, through any crashes, and confirms what it finds.
package final class ExploreSession {
  /// A crash that comes later than this is not worth searching the same states again for.
  private static let mostRepeatedSteps: Int = 200_000
  private static let mostRearrangingSteps: Int = 20_000

  /// A hang would otherwise take all the time that there is. Its confirmation has the full limit.
  private static var options: JobOptions {
    var options = JobOptions(isQuiet: true)
    options.timeLimit = 1
    return options
  }

  private let runner: any JobRunner
  private let journal: Journal
  private let feature: AnyFeature
  private var job: ExploreJob
  private var unconfirmed: [UnconfirmedFailure] = []
  private var result: Exploration = Exploration()
  private var sentNames: Set<String> = []

  /// - Parameter logs: At least one, which may be empty: each gives a state to start from.
  package init(from logs: [LogReference], settings: ExploreSettings, with runner: any JobRunner)
    throws
  {
    let context = runner.context
    for log in logs where try Log(log, in: context).input.size != 0 {
      context.unshare(try runner.script(of: log).index)
    }
    let features = try logs.map { try Log($0, in: context).feature }
    if let other = features.first(where: { $0.name != features[0].name }) {
      throw RefoldError(
        .other("one log is of '\(features[0].name)' and another of '\(other.name)'"))
    }
    let files = Journal.Files(
      events: context.share(try Input(.temporary())), words: context.share(try Input(.temporary())))
    self.runner = runner
    self.feature = features[0]
    self.journal = try Journal(files, in: context)
    self.job = ExploreJob(logs: logs, settings: settings, files: files, startTime: Stopwatch.now)
  }

  package func run(style: Style) throws -> Exploration {
    while true {
      let stepsBefore = journal[.steps]
      let halt = try runner.run(job, Self.options)
      let actions = try readEvents()
      guard let halt else { break }
      let candidate = makeUnconfirmed(.halt(halt), along: journal.path, among: actions)
      add(candidate)
      guard let last = candidate.actions.last else { break }
      job.avoidance.note(halt, by: last, in: journal)
      job.settings.isOnlyAtRandom =
        journal[.isAtRandom] == 1 || journal[.steps] - stepsBefore > Self.mostRepeatedSteps
    }
    result.stepCount = journal[.steps]
    try confirmFailures(style: style)
    noteLimits()
    return result
  }

  /// Returns the actions that the latest worker has numbered.
  private func readEvents() throws -> [ActionID: Journal.SentAction] {
    var actions: [ActionID: Journal.SentAction] = [:]
    for event in try journal.takeEvents() {
      switch event {
      case .sent(let id, let action):
        actions[id] = action
      case .took(let name):
        sentNames.insert(name)
      case .failed(let rule, let reason, let path):
        add(makeUnconfirmed(.violation(rule: rule, reason: reason), along: path, among: actions))
      case .learnedAnswers(let names):
        let new = Set(names).subtracting(job.answerNames)
        unconfirmed.removeAll { $0.actions.contains { $0.stamp == nil && new.contains($0.name) } }
        sentNames.subtract(new)
        (job.answerNames, result.coverage) = (names, Exploration.Coverage())
        result.notes.removeAll()
      case .covered(let coverage):
        result.coverage = coverage
      case .survived(let name, let outline):
        job.avoidance.suspects[name]?.safeOutlines.append(outline)
      case .note(let note):
        add(note)
      case .timeBase(let time):
        job.timeBase = time
      }
    }
    return actions
  }

  private func makeUnconfirmed(
    _ failure: Failure, along path: Journal.Path, among actions: [ActionID: Journal.SentAction]
  ) -> UnconfirmedFailure {
    UnconfirmedFailure(
      failure: failure, start: path.start, actions: path.actions.compactMap { actions[$0] },
      isShortest: path.isShortest && job.avoidance.suspects.values.allSatisfy(\.isExact))
  }

  private func add(_ note: Exploration.Note) {
    if !result.notes.contains(note) { result.notes.append(note) }
  }

  private func add(_ candidate: UnconfirmedFailure) {
    guard let place = unconfirmed.firstIndex(where: candidate.isSameWay) else {
      return unconfirmed.append(candidate)
    }
    unconfirmed[place] = unconfirmed[place].better(than: candidate)
  }

  /// Shrinking only drops actions. A search among the few that are left may find them a shorter order.
  private func rearranged(_ candidate: UnconfirmedFailure) throws -> UnconfirmedFailure {
    guard candidate.failure.halt == nil, candidate.actions.count > 3,
      feature.declarations.sending.isEmpty
    else { return candidate }
    var narrow = job
    narrow.alphabet = candidate.actions
    (narrow.settings.seconds, narrow.settings.steps) = (
      nil, journal[.steps] + Self.mostRearrangingSteps
    )
    let outer = (result, unconfirmed)
    defer { (result, unconfirmed) = outer }
    unconfirmed = [candidate]
    _ = try runner.run(narrow, Self.options)
    _ = try readEvents()
    return unconfirmed.first(where: candidate.isSameWay) ?? candidate
  }

  private func confirmFailures(style: Style) throws {
    let only = feature.invariants.first { $0.name == job.settings.invariant }?.name
    let confirmer = FailureConfirmer(
      runner: runner, starts: job.logs, answerNames: job.answerNames, timeBase: job.timeBase,
      style: style)
    for candidate in unconfirmed.sorted(by: { $0.actions.count < $1.actions.count })
    where only == nil || candidate.failure.halt != nil || candidate.failure.name == only {
      let shortest =
        try candidate.isShortest ? candidate : confirmer.shrunk(candidate).map(rearranged)
      guard let found = try shortest.flatMap(confirmer.confirm) else {
        add(.notRepeated(failure: candidate.failure.name, action: candidate.actions.last?.name))
        continue
      }
      let twin = result.failures.firstIndex { $0.finding.isSameWay(as: found.finding) }
      if let twin, result.failures[twin].steps.count <= found.steps.count { continue }
      if let twin { result.failures[twin] = found } else { result.failures.append(found) }
    }
    result.failures.sort {
      ($0.leastTrustedOrigin, $0.steps.count) < ($1.leastTrustedOrigin, $1.steps.count)
    }
  }

  private func noteLimits() {
    let avoided = job.avoidance.suspects.filter { !$0.value.isExact }.keys.sorted()
    if !avoided.isEmpty { result.notes.append(.avoided(actions: avoided)) }
    if feature.usesContext { result.notes.append(.fixedContexts) }
    if result.notes.contains(where: \.spoilsCompleteness) { result.coverage.isComplete = false }
    let tried = sentNames.union(job.avoidance.suspects.keys)
    result.unsentActions = ActionCatalog(of: feature).names(missingFrom: tried)
  }
}

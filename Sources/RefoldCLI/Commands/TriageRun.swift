/// `bisect` of several logs.
struct TriageRun {
  private let sessions: [[String]]
  private let invocation: Invocation

  init(of sessions: [[String]], for invocation: Invocation) {
    self.sessions = sessions
    self.invocation = invocation
  }

  func report(withExamplesIn path: String?) throws -> ExitStatus {
    let (console, query) = (invocation.console, try invocation.query())
    if path != nil, let option = [Option.from, .to].first(where: invocation.arguments.has) {
      throw UsageError("-o cannot go with \(option.spelling), since shrinking moves the steps")
    }
    var folder = try path.map { try FindingFolder($0, for: invocation) }
    var triage = try invocation.runner.triage(
      sessions, readAs: invocation.log(at: .files([])), for: query
    ) {
      console.showProgress("bisecting: \($0) of \(sessions.count)")
    }
    for (index, group) in triage.groups.enumerated() where folder != nil {
      console.showProgress("shrinking: \(index + 1) of \(triage.groups.count)")
      guard let log = example(of: group, for: query) else { continue }
      let permissions = group.shortest.paths.map { FileStatus(of: $0)?.permissions ?? 0o600 }
      triage.groups[index].examplePath = try folder?.write(
        log, showing: group.finding, mostPermissions: permissions.reduce(0o666, &))
    }
    if invocation.wantsJSON {
      console.json.write(triage)
      for log in triage.unreadable { console.diagnose { $0.line(log.message) } }
    } else {
      triage.write(with: invocation.pen) {
        invocation.commandLine("bisect", $0, keeping: [.invariant, .breaks, .sought, .from, .to])
      }
    }
    if triage.groups.contains(where: { $0.examplePath != nil }) {
      console.diagnose {
        $0.line("note: the examples hold data from the logs; shrink --anonymize replaces its texts")
      }
    }
    return triage.unreadable.isEmpty ? ExitStatus(hasFinding: !triage.groups.isEmpty) : .trouble
  }

  /// `nil`, with a note, for a failure that cannot be shrunk.
  private func example(of group: Triage.Group, for query: Query) -> String? {
    do {
      guard group.finding.failure != .divergence else {
        throw RefoldError(.other("a divergence cannot be shrunk"))
      }
      let log = try invocation.log(at: .files(group.shortest.paths))
      let session = try ShrinkSession(of: log, for: query, with: invocation.runner)
      guard let finding = session.search.finding else {
        throw RefoldError(.notReproducible(step: group.finding.step))
      }
      return try session.shrinkToLog(finding, anonymizing: false) { _ in }.log
    } catch {
      invocation.note(
        LogProblem(.unreadable("no example was written: \(error)"), file: group.shortest.name))
      return nil
    }
  }
}

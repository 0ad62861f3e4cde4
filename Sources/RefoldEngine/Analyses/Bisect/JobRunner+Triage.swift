extension JobRunner {
  /// Searches each log as it would be searched alone, in a process of its own.
  ///
  /// - Parameters:
  ///   - sessions: Each log's files.
  ///   - model: Says how to read them.
  package func triage(
    _ sessions: [[String]], readAs model: LogReference, for query: Query, progress: (Int) -> Void
  ) throws -> Triage {
    let sessions = sessions.sorted { $0[0] < $1[0] }
    let jobs = sessions.map { paths in
      (SearchJob(log: model.moved(to: .files(paths)), query: query), JobOptions(isQuiet: true))
    }
    var (members, errors) = ([Triage.Member](), [(path: String, error: any Error)]())
    for (paths, outcome) in zip(sessions, run(each: jobs, progress: progress)) {
      switch outcome {
      case .success(let bisection):
        members.append(Triage.Member(paths: paths, bisection: bisection))
      case .failure(let error): errors.append((paths[0], error))
      }
    }
    // A query that fits no log is what is wrong, and not the logs.
    if members.isEmpty,
      let slip = errors.first(where: { !($0.error is LogProblem || $0.error is FileError) })
    {
      throw slip.error
    }
    return Triage(of: members, unreadable: errors.map { ($0.path, "\($0.error)") })
  }
}

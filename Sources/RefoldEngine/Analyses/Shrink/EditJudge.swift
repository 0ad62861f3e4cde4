/// Tells whether an edit of a shrunk log fails as that log does, and reads as cleanly.
final class EditJudge {
  private let search: SearchJob
  private let runner: any JobRunner
  private let patience: Double
  private let original: Bisection

  /// - Parameter session: Of the unedited log.
  init(of session: ShrinkSession) {
    search = session.job
    runner = session.runner
    patience = session.patience
    original = session.search
  }

  /// Gives `edit` a quick test, and if a fresh process does not bear its result out, a sure one.
  ///
  /// - Parameter edit: Starts from the unedited log each time, and returns its last accepted text.
  func edited(by edit: (_ stillFails: @escaping (String) throws -> Bool) throws -> String) throws
    -> String
  {
    let quick = try edit { try self.stillFails($0, reusingProcess: true) }
    if try stillFails(quick, reusingProcess: false) { return quick }
    return try edit { try self.stillFails($0, reusingProcess: false) }
  }

  private func stillFails(_ text: String, reusingProcess: Bool) throws -> Bool {
    var (candidate, options) = (search, JobOptions(isQuiet: true, reusesProcess: reusingProcess))
    candidate.log.location = .text(text)
    // A slow action is a hang only by the runner's own limit.
    if reusingProcess || original.verdict.halt?.kind != .hang {
      options.timeLimit = patience
    }
    guard let wanted = original.finding, let edited = try outcome(of: candidate, options),
      let found = edited.finding
    else { return false }
    return found.isSameWay(as: wanted) && found.step == wanted.step
      && edited.featureName == original.featureName
      && edited.warningCount <= original.warningCount
      && edited.verdict.caveats.count <= original.verdict.caveats.count
  }

  /// `nil` for a log that cannot be folded.
  private func outcome(of search: SearchJob, _ options: JobOptions) throws -> Bisection? {
    do {
      return try runner.run(search, options)
    } catch  where !(error is Interruption) {
      return nil
    }
  }
}

/// Tells whether an edit of a shrunk log fails as that log does, and reads as cleanly.
final class EditJudge {
  struct EditJob: Job {
    struct Output: Codable {
      let bisection: Bisection
      let warningCount: Int
    }

    let search: SearchJob

    func run(in context: JobContext) throws -> Output {
      let log = try Log(search.log, in: context)
      var warningCount = 0
      log.warn = { _ in warningCount += 1 }
      let bisection = try Search(for: search.query, in: log).first(
        in: nil, keepingTo: search.legality)
      return Output(bisection: bisection, warningCount: warningCount)
    }
  }

  private let search: SearchJob
  private let runner: any JobRunner
  private let patience: Double
  private let original: EditJob.Output

  /// - Parameter search: Of the unedited log.
  init(of search: SearchJob, patience: Double, with runner: any JobRunner) throws {
    self.search = search
    self.runner = runner
    self.patience = patience
    original = try runner.run(EditJob(search: search), JobOptions(isQuiet: true))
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
    if reusingProcess || original.bisection.verdict.halt?.kind != .hang {
      options.timeLimit = patience
    }
    guard let wanted = original.bisection.finding, let edited = try outcome(of: candidate, options),
      let found = edited.bisection.finding
    else { return false }
    return found.isSameWay(as: wanted) && found.step == wanted.step
      && edited.bisection.featureName == original.bisection.featureName
      && edited.warningCount <= original.warningCount
      && edited.bisection.verdict.caveats.count <= original.bisection.verdict.caveats.count
  }

  /// `nil` for a log that cannot be folded.
  private func outcome(of search: SearchJob, _ options: JobOptions) throws -> EditJob.Output? {
    do {
      return try runner.run(EditJob(search: search), options)
    } catch  where !(error is Interruption) {
      return nil
    }
  }
}

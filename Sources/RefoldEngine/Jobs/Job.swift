/// A piece of work that runs a user's code, and so may crash, exit or hang.
///
/// A job and its result are plain values, so that it can run in a process of its own. It makes at
/// most one pass over a log, since only a process's first pass is sure to meet no leftovers.
/// Only a `Timeline` makes more, and it checks them against its first.
package protocol Job: Codable {
  associatedtype Output: Codable

  func run(in context: JobContext) throws -> Output
}

/// How to run one job.
package struct JobOptions: Codable {
  /// Where the job's pass is to stop short, as at a crash that an earlier job met.
  package var knownHalt: Halt?
  /// Whether to leave out the log's warnings and the app's own output, as when they have been shown.
  package var isQuiet: Bool = false
  /// Allows a process that has run other jobs. That is quicker, but their globals carry over.
  package var reusesProcess: Bool = false
  /// How many entries of the job's results an earlier try has delivered.
  package var deliveredEntryCount: Int = 0
  /// Calls that the app would never make, and in which an earlier try has halted.
  package var avoidedActivities: [Halt.Activity] = []
  /// A time limit for one action, in seconds, if it is to be lower than the runner's own.
  package var timeLimit: Double?

  package init(isQuiet: Bool = false, knownHalt: Halt? = nil, reusesProcess: Bool = false) {
    self.isQuiet = isQuiet
    self.knownHalt = knownHalt
    self.reusesProcess = reusesProcess
  }

  /// For a later job on the same log.
  package init(after verdict: Verdict) {
    self.init(isQuiet: true, knownHalt: verdict.halt)
  }
}

/// Runs jobs: in workers for the command, and in the caller's own process for the library.
package protocol JobRunner: AnyObject {
  /// The features and inputs that jobs refer to.
  var context: JobContext { get }
  /// Whether a job can have a process to itself.
  var isolatesJobs: Bool { get }

  /// Where jobs are isolated, a halt that is a finding ends the job's pass as its last step.
  func run<Work: Job>(_ job: Work, _ options: JobOptions) throws -> Work.Output

  /// Runs jobs side by side, where it can, and in none of the processes used so far.
  ///
  /// - Parameter progress: Is told how many are done.
  func run<Work: Job>(each jobs: [(job: Work, options: JobOptions)], progress: (Int) -> Void)
    -> [Result<Work.Output, any Error>]

  /// Throws if a pass over the log may not give what it would in a fresh process.
  func confirmNoCarryOver(in log: LogReference) throws
}

/// Ctrl-C, for commands that have something better to do than die.
package struct Interruption: Error, CustomStringConvertible {
  package init() {}

  package var description: String { "interrupted" }
}

/// Where the debugger stands: all that one of its jobs needs to get there in any process.
struct DebugSession: Codable {
  /// What a pass over the whole script found.
  struct Survey: Codable {
    let verdict: Verdict
    /// The steps after which the unedited log's checkpoints differ from the replay.
    let divergences: [Int]
  }

  let log: LogReference
  let script: Script
  let survey: Survey
  var position: Int = 0

  /// The session ends just before a halt.
  var lastStep: Int { survey.verdict.halt.map { max(0, $0.step - 1) } ?? script.count }

  /// The options that let a job go on from where the one before left off.
  var jobOptions: JobOptions {
    JobOptions(isQuiet: true, knownHalt: survey.verdict.halt, reusesProcess: true)
  }

  func timeline(in context: JobContext) throws -> Timeline {
    try Timeline.of(script, in: log, context: context)
  }

  func require(step number: Int) throws {
    guard (0...lastStep).contains(number) else {
      throw RefoldError(.noSuchStep(number, last: lastStep))
    }
  }
}

/// Folds a whole script, which finds any halt and leaves a timeline ready for other jobs.
struct SurveyJob: Job {
  let log: LogReference
  let script: Script
  let isEdited: Bool

  func run(in context: JobContext) throws -> DebugSession.Survey {
    let found = try Timeline.of(script, in: log, context: context).survey(isEdited: isEdited)
    return DebugSession.Survey(verdict: found.verdict, divergences: found.divergences)
  }
}

extension Timeline {
  func forEachStep(in range: ClosedRange<Int>, _ body: (Step) throws -> Void) throws {
    try visit(
      range,
      until: { step in
        try body(step)
        return false
      })
  }
}

import RefoldPlatform

/// Runs jobs in this process, as the library does, and the command under a debugger.
///
/// A halt cannot be survived here, so it is only named. What carries over from one pass to the next
/// cannot be avoided, so it is refused.
package final class LocalRunner: JobRunner {
  package let context: JobContext
  private let ownsProcess: Bool

  /// - Parameter ownsProcess: Whether a crash is to end the process with a finding's status, rather
  ///   than by its signal.
  package init(_ context: JobContext, ownsProcess: Bool = false) {
    self.context = context
    self.ownsProcess = ownsProcess
    context.witness = CarryOverWitness()
  }

  package var isolatesJobs: Bool { false }

  package func run<Work: Job>(_ job: Work, _ options: JobOptions) throws -> Work.Output {
    context.options = options
    if !options.reusesProcess { context.timeline = nil }
    return try namingHalts { try job.run(in: context) }
  }

  package func run<Work: Job>(
    each jobs: [(job: Work, options: JobOptions)], progress: (Int) -> Void
  )
    -> [Result<Work.Output, any Error>]
  {
    jobs.enumerated().map { index, work in
      progress(index)
      return Result { try run(work.job, work.options) }
    }
  }

  package func confirmNoCarryOver(in log: LogReference) throws {
    while context.witness?.passCount(over: log) ?? .max < 2 {
      _ = try run(VerdictJob(log: log), JobOptions(isQuiet: true))
    }
  }

  /// If the process dies during `body`, says at which step of which log.
  func namingHalts<Result>(_ body: () throws -> Result) throws -> Result {
    TrapHandler.install(noting: context.breadcrumb, then: nameHalt)
    defer { TrapHandler.uninstall() }
    do {
      return try body()
    } catch let error where error is ReflectionError || error is EncodingFailure {
      throw RefoldError(.other("\(error)"))
    }
  }

  private func nameHalt() {
    let isExit = context.breadcrumb.contents.ending.signal == 0
    var halt = context.breadcrumb.halt(isExit ? .exit : .crash)
    halt.reason = "Refold is running in the same process, so it ends too"
    // Among tests that run side by side, another thread's trap may be another test's.
    if halt.isOnOtherThread, !ownsProcess { return }
    try? context.console?.flush()
    let errors = context.console?.diagnostics ?? File(adopting: STDERR_FILENO, path: "")
    try? errors.write(Pen.string { $0.write(halt, program: nil) })
    for line in context.lastWords?().split(separator: "\n") ?? [] {
      try? errors.write(String(line).escaped(.terminal) + "\n")
    }
    // A reducer's `exit(0)` must not pass for success.
    if isExit || ownsProcess { _exit(halt.isFinding ? 1 : 2) }
  }
}

/// A pass that does nothing but judge.
struct VerdictJob: Job {
  let log: LogReference

  func run(in context: JobContext) throws -> Verdict {
    let pass = try Log(log, in: context).pass(Pass.Options(.failures))
    try pass.forEachStep { _ in }
    return try pass.finish()
  }
}

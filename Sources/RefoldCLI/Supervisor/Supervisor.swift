/// Runs jobs in workers, and turns a worker's death into a finding.
///
/// When a user's code crashes, exits or hangs, the breadcrumb says at which step and in what. The job
/// is then run again in a fresh worker, whose pass stops just short of there and ends as any other
/// would. So no command needs to know how to report from a dying process.
final class Supervisor: JobRunner {
  /// A reducer that is not deterministic may halt somewhere else at each try.
  private static let mostTries: Int = 8

  let context: JobContext
  private let environment: Environment
  /// Seconds for one action; `nil` for no limit.
  private let timeLimit: Double?
  private var idle: Worker?

  init(_ context: JobContext, in environment: Environment, timeLimit: Double?) {
    self.context = context
    self.environment = environment
    self.timeLimit = timeLimit
  }

  deinit {
    idle?.dismiss()
  }

  var isolatesJobs: Bool { true }

  func confirmNoCarryOver(in _: LogReference) {}

  func run<Work: Job>(_ job: Work, _ options: JobOptions) throws -> Work.Output {
    // Whatever the job prints comes after what has been printed here.
    try context.console?.flush()
    defer { Interrupts.forget() }
    return try supervise(job, options)
  }

  func run<Work: Job>(each jobs: [(job: Work, options: JobOptions)], progress: (Int) -> Void)
    -> [Result<Work.Output, any Error>]
  {
    typealias Outcome = Result<Work.Output, any Error>
    defer { Interrupts.forget() }
    let waiting = Locked(jobs.indices.makeIterator())
    let outcomes = Locked([Int: Outcome]())
    func work() {
      let lane = Supervisor(context, in: environment, timeLimit: timeLimit)
      while let index = waiting.locked({ $0.next() }) {
        let outcome = Outcome { try lane.supervise(jobs[index].job, jobs[index].options) }
        outcomes.locked {
          $0[index] = outcome
          progress($0.count)
        }
      }
    }
    let laneCount = min(jobs.count, ProcessInfo.processInfo.activeProcessorCount)
    if laneCount < 2 || SystemThread.runAndWait(count: laneCount, work) == 0 { work() }
    return outcomes.locked { $0.sorted { $0.key < $1.key }.map(\.value) }
  }

  private func supervise<Work: Job>(_ job: Work, _ options: JobOptions) throws -> Work.Output {
    var request = WorkerRequest(
      jobType: _mangledTypeName(Work.self) ?? "", options: options,
      settings: context.console?.settings ?? Console.Settings())
    request.options.timeLimit = [options.timeLimit, timeLimit].compactMap { $0 }.min()
    request.decodingTimeLimit = timeLimit
    var triesLeft = Self.mostTries
    while true {
      if Interrupts.isPending { throw Interruption() }
      let worker = try takeWorker(mayBeUsed: options.reusesProcess && triesLeft == Self.mostTries)
      let wasFresh = worker.isFresh
      triesLeft -= 1
      switch try worker.ask(job, request) {
      case .reply(.otherError(let error)) where !wasFresh && error.isCarryOver:
        worker.dismiss()
      case .reply(let reply):
        idle = worker
        return try reply.get()
      case .halt where !wasFresh:
        // Only a fresh process can show that it was not another job's leftovers.
        break
      case .halt(let halt):
        if !options.isQuiet { context.console?.clearProgress(evenIfAnotherProcess: true) }
        guard halt.isFinding || halt.isAvoidable, triesLeft > 0 else { throw halt }
        if halt.isFinding {
          request.options.knownHalt = halt
        } else {
          request.options.avoidedActivities.append(halt.activity)
          if !request.options.isQuiet { explainRuntimeMessage(of: halt) }
        }
        request.options.isQuiet = true
        request.options.deliveredEntryCount = max(
          request.options.deliveredEntryCount, worker.breadcrumb.contents.deliveredEntryCount)
      }
    }
  }

  private func explainRuntimeMessage(of halt: Halt) {
    context.console?.diagnose {
      $0.line("note: \(halt.event); the app never makes that call, so Refold goes on without it")
    }
  }

  private func takeWorker(mayBeUsed: Bool) throws -> Worker {
    if let worker = idle.take() {
      if mayBeUsed, context.inputs.keys.allSatisfy(worker.has), !worker.isGone { return worker }
      worker.dismiss()
    }
    return try Worker(in: environment, sharing: context.inputs)
  }
}

extension RefoldError {
  fileprivate var isCarryOver: Bool { if case .carriedOver = cause { true } else { false } }
}

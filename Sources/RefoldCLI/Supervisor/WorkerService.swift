import RefoldPlatform

/// The worker's side: runs jobs until the supervisor hangs up or a user's code ends the process.
final class WorkerService {
  private let channel: Channel = Channel(adopt(.channel))
  private let results: File = adopt(.results, as: "standard output")
  private let diagnostics: File = adopt(.diagnostics, as: "standard error")
  private let nothing: File = adopt(.standardInput)
  private let context: JobContext
  private let watchdog: Watchdog

  private init(features: [AnyFeature], supervisor: pid_t) throws {
    context = JobContext(
      features: features, breadcrumb: try Breadcrumb(in: Self.adopt(.breadcrumb)))
    watchdog = Watchdog(
      watching: context.breadcrumb, diagnostics: diagnostics, supervisor: supervisor)
    context.breadcrumb.contents.hasStarted = true
    Stack.appCallObserver = { [breadcrumb = context.breadcrumb, passThread = pthread_self()] in
      if pthread_equal(pthread_self(), passThread) != 0 {
        breadcrumb.noteReflection(isBeginning: $0)
      }
    }
  }

  /// Never returns, if this process is a worker.
  static func serveIfWorker(_ features: [AnyFeature]) {
    guard let supervisor = getenv(WorkerRequest.variable).flatMap({ pid_t(String(cString: $0)) })
    else { return }
    // A program that the reducer starts is no worker, and Ctrl-C is the supervisor's to deal with.
    unsetenv(WorkerRequest.variable)
    signal(SIGINT, SIG_IGN)
    do {
      let service = try WorkerService(features: features, supervisor: supervisor)
      TrapHandler.install(noting: service.context.breadcrumb) {
        [breadcrumb = service.context.breadcrumb] in
        breadcrumb.willEnd?()
        Input.stopReadingPipes()
        fflush(nil)
        // A call of `exit` goes on, so that its status is seen.
        if breadcrumb.contents.ending.signal != 0 { _exit(ExitStatus.finding.rawValue) }
      }
      while (try? AutoreleasePool.draining(after: service.serveOneJob)) == true {}
    } catch {
      try? adopt(.standardError).write("\(error)\n")
    }
    Input.stopReadingPipes()
    _exit(ExitStatus.clean.rawValue)
  }

  private static func adopt(_ role: WorkerFile, as name: String = "a worker's file") -> File {
    adopt(descriptor: role.rawValue, as: name)
  }

  private static func adopt(descriptor: Int32, as name: String) -> File {
    if descriptor > STDERR_FILENO { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    return File(adopting: descriptor, path: name)
  }

  /// Returns false once the supervisor has no more.
  private func serveOneJob() throws -> Bool {
    guard let request = try channel.receive(WorkerRequest.self),
      let type = _typeByName(request.jobType) as? any Job.Type
    else { return false }
    prepare(for: request)
    return try serve(type)
  }

  private func serve<Work: Job>(_ type: Work.Type) throws -> Bool {
    guard let job = try channel.receive(type) else { return false }
    let reply = WorkerReply {
      let output = Result { try job.run(in: context) }
      context.console?.clearProgress()
      try context.console?.flush()
      return try output.get()
    }
    fflush(nil)
    try channel.send(reply)
    return true
  }

  private func prepare(for request: WorkerRequest) {
    for (shared, input) in request.inputs where context.inputs[shared] == nil {
      let open = { Self.adopt(descriptor: $0, as: input.name) }
      context.inputs[shared] = Input(
        name: input.name, stored: open(input.stored), pipe: input.pipe.map(open),
        origin: input.origin, parts: input.parts)
    }
    // What `main.swift` printed has been shown by the supervisor, and goes nowhere.
    fflush(nil)
    // Whatever a reducer prints goes to standard error, where it cannot spoil the results.
    dup2((request.options.isQuiet ? nothing : diagnostics).descriptor, STDOUT_FILENO)
    let console = Console(results: results, diagnostics: diagnostics)
    console.settings = request.settings
    console.resume(afterEntries: request.options.deliveredEntryCount)
    console.didDeliver = { [breadcrumb = context.breadcrumb] in
      breadcrumb.contents.deliveredEntryCount = $0
    }
    context.console = console
    context.options = request.options
    watchdog.setLimits(step: request.options.timeLimit, decoding: request.decodingTimeLimit)
  }
}

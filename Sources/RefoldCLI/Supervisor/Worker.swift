import RefoldPlatform

/// The supervisor's side of a worker: a copy of this program, in which a user's code may safely die.
final class Worker {
  enum Answer<Output: Codable> {
    case reply(WorkerReply<Output>)
    case halt(Halt)
  }

  /// The runtime's message is at the end of standard error, before at most a stack trace.
  private static let keptErrorSize: Int = 1 << 16

  let breadcrumb: Breadcrumb
  /// Whether it has yet to be given a job.
  private(set) var isFresh: Bool = true

  private let process: ChildProcess
  private let channel: Channel
  private let errors: File
  private let diagnostics: File
  private let inputs: [SharedInput: WorkerRequest.OpenInput]
  private var errorTail: [UInt8] = []

  init(in environment: Environment, sharing shared: [SharedInput: Input]) throws {
    if environment.executable?.isSameFile(as: FileStatus(of: environment.executablePath)) == false {
      throw RefoldError(
        .other(
          "\(environment.programName) has been rebuilt since this command began; start it again"))
    }
    let (ours, theirs) = try ChildProcess.makeChannel()
    let (errors, theirErrors) = try ChildProcess.makeChannel()
    let (nothing, breadcrumbFile) = (try File("/dev/null", for: .updating), try File.temporary())
    var files = WorkerFile.allCases.map { role in
      switch role {
      case .standardInput, .standardOutput: nothing
      case .standardError: theirErrors
      case .channel: theirs
      case .breadcrumb: breadcrumbFile
      case .results: environment.output
      case .diagnostics: environment.errors
      }
    }
    func descriptor(for file: File) -> Int32 {
      files.append(file)
      return Int32(files.count - 1)
    }
    inputs = shared.mapValues {
      WorkerRequest.OpenInput(
        name: $0.name, stored: descriptor(for: $0.stored), pipe: $0.pipe.map(descriptor),
        origin: $0.origin, parts: $0.parts)
    }
    breadcrumb = try Breadcrumb(in: breadcrumbFile)
    breadcrumb.contents = Breadcrumb.Contents()
    let variables = environment.variables.merging([WorkerRequest.variable: String(getpid())]) { $1 }
    process = try ChildProcess(
      environment.executablePath, arguments: environment.arguments, variables: variables,
      files: files)
    self.channel = Channel(ours)
    self.errors = errors
    self.diagnostics = environment.errors
  }

  func has(_ input: SharedInput) -> Bool { inputs[input] != nil }

  /// Whether it has died between jobs, as one of the app's own threads can make it.
  var isGone: Bool { channel.file.becomesReadable(withinMilliseconds: 0) }

  /// Lets an idle worker end by itself. One that is simply let go of is killed.
  func dismiss() {
    shutdown(channel.file.descriptor, Int32(SHUT_WR))
    if channel.file.becomesReadable(withinMilliseconds: 5000) { process.wait() }
  }

  func ask<Work: Job>(_ job: Work, _ request: WorkerRequest) throws -> Answer<Work.Output> {
    var request = request
    request.inputs = inputs
    isFresh = false
    errorTail = []
    // If it has died already, reading says so.
    try? channel.send(request)
    try? channel.send(job)
    while true {
      let ready = waitForFiles()
      if Interrupts.isPending { throw Interruption() }
      if ready.errors, readErrors(relaying: !request.options.isQuiet) { continue }
      guard ready.channel else { continue }
      guard channel.receiveMore() else { break }
      if let reply = try channel.take(WorkerReply<Work.Output>.self) { return .reply(reply) }
    }
    let ending = process.wait()
    while errors.becomesReadable(withinMilliseconds: 0),
      readErrors(relaying: !request.options.isQuiet)
    {}
    let words = String(decoding: errorTail, as: UTF8.self)
    guard breadcrumb.contents.hasStarted else {
      throw RefoldError(.other("a worker process could not start: \(words.trimmed)"))
    }
    let limit = breadcrumb.isDecoding ? request.decodingTimeLimit : request.options.timeLimit
    return .halt(Halt(ending, noted: breadcrumb, errorOutput: words, timeLimit: limit))
  }

  private func waitForFiles() -> (channel: Bool, errors: Bool) {
    var requests = [channel.file, errors].map {
      pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0)
    }
    // Not for ever, in case Ctrl-C came just before.
    poll(&requests, 2, 200)
    return (requests[0].revents != 0, requests[1].revents != 0)
  }

  /// Returns false at the end.
  private func readErrors(relaying: Bool) -> Bool {
    let chunk = ByteBuffer()
    guard (try? errors.read(into: chunk, upTo: 1 << 16)) ?? 0 > 0 else { return false }
    if relaying { try? diagnostics.write(chunk.bytes) }
    errorTail += chunk.array
    if errorTail.count > 2 * Self.keptErrorSize { errorTail.removeFirst(Self.keptErrorSize) }
    return true
  }
}

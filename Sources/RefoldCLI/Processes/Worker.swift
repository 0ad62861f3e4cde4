#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// The command's side of a worker. One that has died is replaced at the next request.
@MainActor
final class Worker {
  nonisolated static let argument: String = "--worker"

  private let environment: Environment
  private let messages: File
  private let sharedFile: File
  private var running: (process: ChildProcess, channel: File)?

  init(in environment: Environment) throws {
    self.environment = environment
    self.messages = try File.temporary()
    self.sharedFile = try File.temporary()
  }

  /// Starts on the logs at once, and returns a function that gives each transcript in turn.
  func transcripts(of paths: [String], feature: String?) throws -> () throws -> Transcript {
    var remaining = paths[...]
    try send(.transcripts(paths: paths, feature: feature))
    return { [self] in
      if running == nil { try send(.transcripts(paths: Array(remaining), feature: feature)) }
      remaining = remaining.dropFirst()
      var notes = Transcript.Notes()
      guard let transcript = receive(), let ending = receive() else {
        notes.error = Transcript.Remark(death)
        return Transcript(bytes: [], notes: notes)
      }
      if ending.kind == .crash {
        notes.crashMessage = crash(in: ending).reason
      } else {
        notes = try ending.decoded()
      }
      return Transcript(bytes: transcript.bytes, notes: notes)
    }
  }

  func firstFailure(in script: Script, invariant: String?, withinMilliseconds patience: Int = -1)
    throws -> Failure?
  {
    try sharedFile.truncate(to: 0)
    try script.writeExcerpt(to: sharedFile)
    try send(.firstFailure(invariant: invariant))
    if running?.channel.becomesReadable(withinMilliseconds: patience) == false { running = nil }
    guard let reply = receive() else { throw death }
    switch reply.kind {
    case .crash: return crash(in: reply)
    case .error: throw RefoldError(.other(reply.text))
    case .json, .bytes: return try reply.decoded()
    }
  }

  private func send(_ request: WorkerRequest) throws {
    // An idle worker has nothing to say, unless Ctrl-C has ended it.
    if running?.channel.becomesReadable(withinMilliseconds: 0) == true { running = nil }
    let worker = try running ?? start()
    running = worker
    try Frame.send(request, to: worker.channel)
  }

  private func start() throws -> (process: ChildProcess, channel: File) {
    let (ours, theirs) = try ChildProcess.makeChannel()
    let nothing = try File("/dev/null", for: .updating)
    var variables = environment.variables
    // Hash order must vary from one worker to the next, or a reducer could rely on it unnoticed.
    variables["SWIFT_DETERMINISTIC_HASHING"] = nil
    let process = try ChildProcess(
      environment.executablePath, arguments: [Self.argument], variables: variables,
      files: [nothing, nothing, messages, theirs, sharedFile])
    return (process, ours)
  }

  private func receive() -> Frame? {
    let frame = running.flatMap { Frame(from: $0.channel) }
    if frame == nil || frame?.kind == .crash { running = nil }
    return frame
  }

  /// What the runtime printed as the worker died, if anything.
  private var lastWords: String? {
    let text = String(
      decoding: (try? Input(name: "", stored: messages, pipe: nil, origin: 0).open().readAll())
        ?? [], as: UTF8.self)
    return text.split(separator: "\n").last { $0.contains(" error") || $0.contains(" failed") }.map(
      String.init)
  }

  private var death: RefoldError {
    RefoldError(
      .other(
        "the replay ended early, as by exit() or a trap in the initial state or an init(from:)"
          + (lastWords.map { ": " + $0 } ?? "")))
  }

  private func crash(in frame: Frame) -> Failure {
    let fields = frame.text.split(separator: " ", maxSplits: 3).map(String.init)
    let trap = Trap(signal: Int32(fields[1]) ?? 0, site: Int(fields[2]) ?? 0)
    let words = lastWords
    // The message may quote values that shrinking changes; its file and line stay the same.
    let location = words?.split(separator: ": ").first ?? ""
    return Failure(
      crashAt: Int(fields[0]) ?? 0, action: fields[3], reason: words ?? trap.words.description,
      site: "\(trap.signal) \(trap.site) \(location)")
  }
}

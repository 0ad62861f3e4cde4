#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// The worker's side: answers requests until the command hangs up or the reducer traps.
@MainActor
final class WorkerService {
  private let features: [AnyFeature]
  private let channel: File = File(adopting: Frame.channelDescriptor, path: "the command")
  private let sharedFile: File = File(adopting: Frame.sharedFileDescriptor, path: "the log")
  private let output: ByteBuffer = ByteBuffer(capacity: 1 << 16)
  /// Set while a transcript is being written.
  private var writer: StepJSONWriter?

  private init(features: [AnyFeature]) {
    self.features = features
  }

  static func serve(_ features: [AnyFeature]) -> Never {
    let service = WorkerService(features: features)
    TrapHandler.install(service.report)
    while let frame = Frame(from: service.channel), (try? service.answer(frame.decoded())) != nil {}
    exit(ExitStatus.trouble.rawValue)
  }

  private func answer(_ request: WorkerRequest) throws {
    switch request {
    case .transcripts(let paths, let feature):
      for path in paths {
        forgetMessages()
        output.truncate(to: 0)
        let notes = Transcript.write(
          ofLogAt: path, features: features, feature: feature, to: output
        ) { writer = $0 }
        writer = nil
        try Frame.send(.bytes, output.bytes, to: channel)
        try Frame.send(notes, to: channel)
      }
    case .firstFailure(let invariant):
      forgetMessages()
      do {
        var options = Log.Options()
        options.isExcerpt = true
        let log = try Log(
          Input(name: "the log", stored: sharedFile, pipe: nil, origin: 0), features: features,
          options: options)
        try Frame.send(
          Failure(firstIn: log, meeting: Goal(invariant: invariant, in: log)), to: channel)
      } catch {
        try Array("\(error)".utf8).borrowing { try Frame.send(.error, $0, to: channel) }
      }
    }
  }

  /// Standard error is a file, in which the command looks for the runtime's last words.
  private func forgetMessages() {
    try? File(adopting: STDERR_FILENO, path: "").truncate(to: 0)
  }

  private func report(_ trap: Trap, at step: Step?) {
    if let step, let action = step.action {
      if let writer {
        writer.write(crashAt: step)
        try? Frame.send(.bytes, output.bytes, to: channel)
      }
      output.truncate(to: 0)
      output.append(integer: step.number)
      output.append(" ")
      output.append(integer: Int(trap.signal))
      output.append(" ")
      output.append(integer: trap.site)
      output.append(" ")
      output.append(action.name.text)
      try? Frame.send(.crash, output.bytes, to: channel)
    }
    _exit(ExitStatus.finding.rawValue)
  }
}

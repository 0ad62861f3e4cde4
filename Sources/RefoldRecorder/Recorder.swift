@_exported import RefoldFormat
import RefoldReflection

/// Writes an app's actions to a log that Refold can replay.
///
/// ```swift
/// let recorder = Recorder<Cart, CartAction>(feature: "cart", directory: logsFolder)
///
/// func send(_ action: CartAction) {
///   recorder.record(action, state: cart)
///   reduceCart(&cart, action)
/// }
/// ```
///
/// It may be called from any thread, and never traps or throws: faults go to
/// ``Options/onFailure``. A record is in the file by the time that `record` returns.
public final class Recorder<State, Action>: @unchecked Sendable {
  private let options: Options
  private let writer: ValueWriter<State, Action>
  private let session: Locked<Session>
  private let seeds: Locked<SeededGenerator> = Locked(
    SeededGenerator(seed: .random(in: 0 ... .max)))
  /// The faults that would otherwise be told again at every action.
  private let reported: Locked<Set<String>> = Locked([])

  /// Begins a new log in `directory`. Actions are written by their fields.
  ///
  /// - Parameters:
  ///   - feature: The name of the `Feature` that replays the log.
  ///   - directory: Is created if need be.
  ///   - state: The app's state, if recording begins after it has left its initial one.
  ///   - options: Redaction, checkpoints and limits.
  public convenience init(
    feature: String, directory: URL, startingFrom state: State? = nil, options: Options = Options()
  ) {
    self.init(feature, directory, state, options, nil)
  }

  /// Begins a new log in `directory`, for actions that `encode` turns into JSON.
  ///
  /// - Parameters:
  ///   - feature: The name of the `Feature` that replays the log.
  ///   - directory: Is created if need be.
  ///   - state: The app's state, if recording begins after it has left its initial one.
  ///   - options: Redaction, checkpoints and limits.
  ///   - encode: Returns one JSON value for an action. It runs on the thread that records.
  public convenience init(
    feature: String, directory: URL, startingFrom state: State? = nil, options: Options = Options(),
    encode: @escaping (Action) throws -> Data
  ) {
    self.init(feature, directory, state, options, encode)
  }

  private init(
    _ feature: String, _ directory: URL, _ state: State?, _ options: Options,
    _ encode: ((Action) throws -> Data)?
  ) {
    self.options = options
    let unrecordedPaths = options.unrecordedPaths.map(StatePath.init(generalized:))
    writer = ValueWriter(
      encode: encode, secretNames: options.secretNames, unrecordedPaths: unrecordedPaths)
    var header = LogHeader()
    (header.feature, header.appVersion) = (feature, options.appVersion)
    (header.isByFields, header.isRedacted) = (encode == nil, options.redact != nil)
    let settings = Session.Settings(
      header: header, sizeCap: options.sizeCap, folderCap: options.folderCap)
    let budget = CheckpointBudget(
      interval: options.checkpointInterval, isAutomatic: options.checkpointsAutomatically)
    session = Locked(
      Session(settings, in: LogFolder(url: directory), budget: budget, startedAt: options.now()))
    var failures: [RecorderFailure] = unrecordedPaths.filter { !Layout.of(State.self).mayHave($0) }
      .map {
        .optionHasNoEffect(name: "unrecordedPaths", cause: "the state has no '\($0)'")
      }
    let start = state.flatMap { write($0, noting: &failures) }
    let isStartMissing = state != nil && start == nil
    if isStartMissing { failures.append(.noStateToStartFrom) }
    useSession(after: failures) { isStartMissing ? $0.end() : $0.begin(from: start) }
  }

  /// The files written so far that are still there, oldest first.
  public var fileURLs: [URL] { session.locked { $0.urls } }

  /// Records an action. Call it just before reducing, so that an action that crashes is in the log.
  ///
  /// - Parameters:
  ///   - action: The action about to be reduced.
  ///   - state: The state that it meets. Read only when it is to be written: first, at a checkpoint, and for a new file.
  /// - Returns: The time and ids for a reducer that takes them; a replay gives it the same.
  @discardableResult
  public func record(_ action: Action, state: @autoclosure () -> State? = nil) -> ActionContext {
    // The app's code runs outside the lock, in case it records too.
    var failures: [RecorderFailure] = []
    let body: Session.Body
    do {
      let written = try writer.write(options.redact?.action(action) ?? action)
      failures += written.obstacles.map(RecorderFailure.init)
      body = .action(written)
    } catch {
      body = .unencodable(RecorderFailure.safeDescription(of: error))
      failures.append(.unencodableAction(error))
    }
    // At most 53 bits, so that tools which hold JSON numbers in doubles keep it whole.
    let (time, seed) = (Timestamp(rounding: options.now()), seeds.locked { $0.next() >> 11 })
    let (envelope, context) = (
      Envelope(time: time, seed: seed), ActionContext(now: time.date, seed: seed)
    )
    let needsState = session.locked { session in
      guard !session.needsState() else { return true }
      session.append(body, in: envelope, meeting: nil)
      failures += session.takeFailures()
      return false
    }
    guard needsState else {
      report(failures)
      return context
    }
    let start = Stopwatch.now
    let offer = (state().flatMap { write($0, noting: &failures) }, Stopwatch.now - start)
    useSession(after: failures) { $0.append(body, in: envelope, meeting: offer) }
    return context
  }

  /// Records the state as it is after the latest action, for a replay to compare with its own.
  public func checkpoint(_ state: State) {
    var failures: [RecorderFailure] = []
    if options.redact != nil, options.redact?.state == nil {
      failures.append(
        .optionHasNoEffect(name: "checkpoint(_:)", cause: "redact has no state closure"))
    }
    let written = write(state, noting: &failures)
    useSession(after: failures) { session in
      if let written { session.appendCheckpoint(written) }
    }
  }

  private func write(_ state: State, noting failures: inout [RecorderFailure]) -> WrittenValue? {
    var state = state
    do {
      if let redaction = options.redact {
        guard let redact = redaction.state else { return nil }
        if writer.form(of: state).sharesObject { throw RecordingFault.holdsObject }
        state = redact(state)
      }
      let (written, leakedPaths) = try writer.write(state)
      failures += written.obstacles.filter { $0.cause != .leftOut }.map(RecorderFailure.init)
      failures += leakedPaths.map(RecorderFailure.secretWasRecorded)
      return written
    } catch {
      failures.append(.unencodableState(error))
      return nil
    }
  }

  private func useSession(after failures: [RecorderFailure], _ use: (Session) -> Void) {
    report(
      failures
        + session.locked { session in
          use(session)
          return session.takeFailures()
        })
  }

  private func report(_ failures: [RecorderFailure]) {
    var isStateFaulty = false
    for failure in failures {
      if case .unencodableState = failure { isStateFaulty = true }
      switch failure {
      case .optionHasNoEffect where isStateFaulty:
        continue
      case .unencodableState, .unrecorded, .optionHasNoEffect, .secretWasRecorded:
        guard reported.locked({ $0.insert(failure.description).inserted }) else { continue }
      default:
        break
      }
      options.onFailure(failure)
    }
  }
}

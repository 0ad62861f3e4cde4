import RefoldReflection
@_exported import RefoldSupport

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
  /// How a recorder writes.
  public struct Options: Sendable {
    /// Written to each file's header.
    public var appVersion: String?
    /// Runs before any byte is written.
    public var redact: Redaction?
    /// Writes the state after every so many actions, so that a replay can tell where it diverges.
    /// It needs the state, passed to `record(_:state:)`.
    public var checkpointInterval: Int?
    /// The size in bytes past which a new file is begun, which opens with the state.
    /// Where there is no state to write, recording stops instead.
    public var sizeCap: Int?
    /// Is told of each fault, on the thread that met it.
    public var onFailure: @Sendable (RecorderFailure) -> Void
    /// The time to record.
    public var now: @Sendable () -> Date

    /// Makes options; each parameter sets the property of its name.
    public init(
      appVersion: String? = nil, redact: Redaction? = nil, checkpointInterval: Int? = nil,
      sizeCap: Int? = nil, now: @escaping @Sendable () -> Date = { Date() },
      onFailure: @escaping @Sendable (RecorderFailure) -> Void = { print("Refold: \($0)") }
    ) {
      self.appVersion = appVersion
      self.redact = redact
      self.checkpointInterval = checkpointInterval
      self.sizeCap = sizeCap
      self.now = now
      self.onFailure = onFailure
    }
  }

  /// Removes secrets from what is recorded. Its closures run on the thread that records.
  public struct Redaction: @unchecked Sendable {
    let action: (Action) -> Action
    let state: ((State) -> State)?

    /// - Parameters:
    ///   - action: Returns the action to write in place of the one sent.
    ///   - state: Returns the state to write. Without it no state is ever written, since a secret
    ///     in an action usually ends up in the state too.
    public init(
      action: @escaping (Action) -> Action, state: ((State) -> State)? = nil
    ) {
      self.action = action
      self.state = state
    }
  }

  private let options: Options
  private let writer: ActionWriter<Action>
  private let files: LogFiles

  /// Begins a new log in `directory`. An `Encodable` action is encoded, and any other is written by its fields.
  ///
  /// - Parameters:
  ///   - feature: The name of the `Feature` that replays the log.
  ///   - directory: Is created if need be.
  ///   - state: The app's state, if recording begins after it has left its initial one.
  ///   - options: Redaction, checkpoints and limits.
  public convenience init(
    feature: String, directory: URL, startingFrom state: State? = nil, options: Options = Options()
  ) {
    self.init(feature, directory, state, options, ActionWriter())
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
    self.init(feature, directory, state, options, .encoded(encode))
  }

  private init(
    _ feature: String, _ directory: URL, _ state: State?, _ options: Options,
    _ writer: ActionWriter<Action>
  ) {
    self.options = options
    self.writer = writer
    let header = LogFiles.Header(
      feature: feature, appVersion: options.appVersion, isByFields: writer.isByFields,
      isRedacted: options.redact != nil)
    files = LogFiles(in: directory, header: header, startedAt: options.now())
    let encoded = state.flatMap { self.encoded(state: $0, onFailure: options.onFailure) }
    guard state == nil || encoded != nil else {
      options.onFailure(.noStateToStartFrom)
      return
    }
    files.begin(state: encoded).map(options.onFailure)
  }

  /// The files written so far, oldest first.
  public var fileURLs: [URL] { files.urls }

  /// Records an action. Call it just before reducing, so that an action that crashes is in the log.
  ///
  /// - Parameters:
  ///   - action: The action about to be reduced.
  ///   - state: The state that it meets. Read only when a checkpoint or a new file is due.
  /// - Returns: The time and ids for a reducer that takes them; a replay gives it the same.
  @discardableResult
  public func record(_ action: Action, state: @autoclosure () -> State? = nil) -> ActionContext {
    // Users' code runs outside the lock, and the callback last of all, in case they record too.
    var failures: [RecorderFailure] = []
    defer { for failure in failures { options.onFailure(failure) } }
    let body: LogFiles.Body
    do {
      body = .action(try writer.json(of: options.redact?.action(action) ?? action))
    } catch {
      body = .unencodable(RecorderFailure.safeDescription(of: error))
      failures.append(.unencodableAction(error))
    }
    let stamp = Stamp(options.now())
    let limits = LogFiles.Limits(
      checkpointInterval: options.checkpointInterval, sizeCap: options.sizeCap)
    var result = files.append(body, stamp: stamp, state: .notAsked, limits: limits)
    if case .needsState = result {
      let encoded = state().flatMap { self.encoded(state: $0) { failures.append($0) } }
      let given = encoded.map(LogFiles.GivenState.encoded) ?? .unavailable
      result = files.append(body, stamp: stamp, state: given, limits: limits)
    }
    if case .failed(let failure) = result { failures.append(failure) }
    return stamp.context
  }

  /// Records the state as it is after the latest action, for a replay to compare with its own.
  public func checkpoint(_ state: State) {
    encoded(state: state, onFailure: options.onFailure).flatMap(files.appendCheckpoint).map(
      options.onFailure)
  }

  private func encoded(state: State, onFailure: (RecorderFailure) -> Void) -> String? {
    let safe = options.redact == nil ? state : options.redact?.state?(state)
    guard let safe else { return nil }
    do {
      return try withinLimits(
        RecordedForm(of: safe, as: .of(State.self, for: .recordingState)).markedJSON)
    } catch {
      onFailure(.unencodableState(error))
      return nil
    }
  }
}

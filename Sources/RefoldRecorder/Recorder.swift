@_exported import RefoldFormat
import RefoldReflection

/// Writes an app's actions, and what each changed, to a log that Refold can read with none of the app's code.
///
/// ```swift
/// let recorder = Recorder<Cart, CartAction>(feature: "cart", directory: logsFolder)
///
/// func send(_ action: CartAction) {
///   recorder.reduce(&cart, action, with: reduceCart)
/// }
/// ```
///
/// It may be called from any thread, and never traps or throws: faults go to
/// ``Options/onFailure``. A record is in the file by the time that its call returns.
public final class Recorder<State, Action>: @unchecked Sendable {
  private let options: Options
  private let encode: ((Action) throws -> Data)?
  private let stateLayout: Layout
  private let actionLayout: Layout = .of(Action.self, for: .recordingAction)
  private let recording: Recording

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
    self.encode = encode
    stateLayout = .of(State.self, .inApp(leavingOut: unrecordedPaths))
    var header = LogHeader()
    (header.feature, header.appVersion) = (feature, options.appVersion)
    (header.isByFields, header.isRedacted) = (encode == nil, options.redact != nil)
    let files = SessionFiles(
      in: LogFolder(url: directory), feature: feature, sizeCap: options.sizeCap,
      folderCap: options.folderCap,
      startedAt: options.now())
    let roots = RecordSpeller.Roots(state: stateLayout, action: encode == nil ? actionLayout : nil)
    let session = Session(
      header: header, files: files, speller: RecordSpeller(roots: roots),
      writesChanges: options.checkpointsAutomatically && options.allowsStates,
      checkpointInterval: options.checkpointInterval)
    recording = Recording(
      session, secretNames: options.secretNames, clock: options.now, handler: options.ownHandler)
    recording.report(
      unrecordedPaths.filter { !Layout.of(State.self).mayHave($0) }.map {
        .optionHasNoEffect(name: "unrecordedPaths", cause: "the state has no '\($0)'")
      })
    recording.start(
      from: state.map { state in
        { [options, stateLayout] in Self.lend(state, as: stateLayout, options, to: $0) }
      })
  }

  /// The files written so far that are still there, oldest first.
  public var fileURLs: [URL] { recording.urls }

  /// Records a computed value beside the stored ones, so that diffs and expressions have it. Call it before the first action.
  ///
  /// `read` runs in the app, on the thread that records, whenever the state may have changed.
  @discardableResult
  public func property<Value>(_ name: String, _ read: @escaping (State) -> Value) -> Recorder {
    recording.add(RecordedProperty(name, read: read))
    return self
  }

  /// Runs a reducer, and records the action, what it changed and how long it took.
  ///
  /// The action is in the file before the reducer runs, so a log shows the one that crashed.
  @discardableResult
  public func reduce<Result>(
    _ state: inout State, _ action: Action, with reducer: (inout State, Action) throws -> Result
  ) rethrows -> Result {
    try reduce(&state, action) { state, action, _ in try reducer(&state, action) }
  }

  /// The same, for a reducer that takes its time and ids from a context. A replay gives it the same ones.
  @discardableResult
  public func reduce<Result>(
    _ state: inout State, _ action: Action,
    with reducer: (inout State, Action, ActionContext) throws -> Result
  ) rethrows -> Result {
    let call = recording.begin(body(of: action), isReducing: true, hasState: true) {
      lend(state, to: $0)
    }
    let start = Stopwatch.now
    defer { recording.end(call, after: Stopwatch.now - start) { lend(state, to: $0) } }
    return try reducer(&state, action, call.context)
  }

  /// Records an action, for a store that owns its state. Call it just before reducing, and ``checkpoint(_:)`` just after.
  ///
  /// Without that, the action's changes are written at the next call, and the last action's are unknown.
  ///
  /// - Parameters:
  ///   - action: The action about to be reduced.
  ///   - state: The state that it meets. The log starts from the first that is not nil.
  /// - Returns: The time and ids for a reducer that takes them; a replay gives it the same.
  @discardableResult
  public func record(_ action: Action, state: @autoclosure () -> State?) -> ActionContext {
    recording.begin(body(of: action), isReducing: false, hasState: true) { use in
      if let state = state() { lend(state, to: use) }
    }.context
  }

  /// Records an action alone. Only its reducer can then tell what it did.
  @discardableResult
  public func record(_ action: Action) -> ActionContext {
    recording.begin(body(of: action), isReducing: false, hasState: false) { _ in }.context
  }

  /// Records the state as it is now. What has changed is the latest action's doing, or if that has had its
  /// checkpoint, a step named `(no action)`.
  public func checkpoint(_ state: State) {
    guard options.allowsStates else {
      return recording.report([
        .optionHasNoEffect(name: "checkpoint(_:)", cause: "redact has no state closure")
      ])
    }
    recording.checkpoint { lend(state, to: $0) }
  }

  private func body(of action: Action) -> Result<Session.Body, any Error> {
    let action = options.redact?.action(action) ?? action
    return Result {
      try recording.observer.body(
        of: RecordedForm(of: action, as: actionLayout), encodedAs: encode?(action))
    }
  }

  private func lend(_ state: State, to use: (Recording.LentState) -> Void) {
    Self.lend(state, as: stateLayout, options, to: use)
  }

  /// Lends the state as it may be written.
  private static func lend(
    _ state: State, as layout: Layout, _ options: Options, to use: (Recording.LentState) -> Void
  ) {
    guard let redaction = options.redact else { return layout.viewing(state) { use(.view($0)) } }
    guard let redact = redaction.state else { return use(.withheld) }
    if RecordedForm(of: state, as: layout).sharesObject { return use(.refused(.holdsObject)) }
    layout.viewing(redact(state)) { use(.view($0)) }
  }
}

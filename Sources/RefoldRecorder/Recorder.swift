import Dispatch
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
  private typealias Property = Observer<State, Action>.Property

  /// All that the lock guards.
  private struct Shared {
    let session: Session
    var properties: [Property] = []
    /// The state to start from, for as long as a property may yet be added to it.
    var start: State?
    var seeds: SeededGenerator = SeededGenerator(seed: .random(in: 0 ... .max))
    /// The faults that would otherwise be told again at every action.
    var reported: Set<String> = []
  }

  /// What it takes to capture a state outside the lock.
  private typealias Request = (properties: [Property], previous: ObservedState?)

  private let options: Options
  private let observer: Observer<State, Action>
  private let shared: Locked<Shared>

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
    observer = Observer(
      encode: encode, secretNames: options.secretNames, unrecordedPaths: unrecordedPaths)
    var header = LogHeader()
    (header.feature, header.appVersion) = (feature, options.appVersion)
    (header.isByFields, header.isRedacted) = (encode == nil, options.redact != nil)
    let files = SessionFiles(
      in: LogFolder(url: directory), feature: feature, sizeCap: options.sizeCap,
      folderCap: options.folderCap,
      startedAt: options.now())
    let roots = RecordSpeller.Roots(
      state: observer.stateLayout, action: encode == nil ? observer.actionLayout : nil)
    let session = Session(
      header: header, files: files, speller: RecordSpeller(roots: roots),
      writesChanges: options.checkpointsAutomatically && options.allowsStates,
      checkpointInterval: options.checkpointInterval)
    shared = Locked(Shared(session: session, start: state))
    start(
      from: state, with: [],
      after: unrecordedPaths.filter { !Layout.of(State.self).mayHave($0) }.map {
        .optionHasNoEffect(name: "unrecordedPaths", cause: "the state has no '\($0)'")
      })
  }

  /// The files written so far that are still there, oldest first.
  public var fileURLs: [URL] { shared.locked { $0.session.files.urls } }

  /// Records a computed value beside the stored ones, so that diffs and expressions have it. Call it before the first action.
  ///
  /// `read` runs in the app, on the thread that records, whenever the state may have changed.
  @discardableResult
  public func property<Value>(_ name: String, _ read: @escaping (State) -> Value) -> Recorder {
    let property = Property(name, read: read)
    let updated = shared.locked { shared -> Shared? in
      guard !shared.session.hasSteps, shared.start != nil || shared.session.latest == nil,
        !shared.properties.contains(where: { $0.name == property.name })
      else { return nil }
      shared.properties.append(property)
      shared.session.speller.roots.properties.append((property.name, property.layout))
      return shared
    }
    if let updated {
      start(from: updated.start, with: updated.properties, after: [])
    } else {
      report([
        .optionHasNoEffect(
          name: "the property '\(name)'", cause: "each is added once, before recording begins")
      ])
    }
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
    var failures: [RecorderFailure] = []
    let (number, context) = begin(action, hasState: true, isReducing: true, noting: &failures) {
      state
    }
    let start = Stopwatch.now
    defer {
      let nanoseconds = Stopwatch.now - start
      let request = shared.locked {
        $0.session.writesChanges && $0.session.files.isOpen ? Self.request(of: $0) : nil
      }
      let observed = request.flatMap { observe(state, for: $0, noting: &failures) }
      let time = now
      useSession(noting: &failures) {
        $0.session.end(number, after: nanoseconds, with: observed, at: time)
      }
      report(failures, isStateHeld: true)
    }
    return try reducer(&state, action, context)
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
    var failures: [RecorderFailure] = []
    defer { report(failures) }
    return begin(action, hasState: true, isReducing: false, noting: &failures, meeting: state)
      .context
  }

  /// Records an action alone. Only its reducer can then tell what it did.
  @discardableResult
  public func record(_ action: Action) -> ActionContext {
    var failures: [RecorderFailure] = []
    defer { report(failures) }
    return begin(action, hasState: false, isReducing: false, noting: &failures) { nil }.context
  }

  /// Records the state as it is now. What has changed is the latest action's doing, or if that has had its
  /// checkpoint, a step named `(no action)`.
  public func checkpoint(_ state: State) {
    guard options.allowsStates else {
      return report([
        .optionHasNoEffect(name: "checkpoint(_:)", cause: "redact has no state closure")
      ])
    }
    var failures: [RecorderFailure] = []
    let request = useSession(noting: &failures) {
      $0.session.acceptsState() ? Self.request(of: $0) : nil
    }
    if let observed = request.flatMap({ observe(state, for: $0, noting: &failures) }) {
      let time = now
      useSession(noting: &failures) { shared in
        shared.start = nil
        shared.session.checkpoint(observed, at: time)
      }
    }
    report(failures)
  }

  private var now: Timestamp { Timestamp(rounding: options.now()) }

  private static func request(of shared: Shared) -> Request {
    (shared.properties, shared.session.latest)
  }

  private func start(
    from state: State?, with properties: [Property], after failures: [RecorderFailure]
  ) {
    var failures = failures
    let observed = state.flatMap { observe($0, for: (properties, nil), noting: &failures) }
    let isMissing = state != nil && observed == nil
    if isMissing { failures.append(.noStateToStartFrom) }
    useSession(noting: &failures) {
      isMissing ? $0.session.stop() : $0.session.start(from: observed)
    }
    report(failures)
  }

  /// The app's code runs outside the lock, in case it records too.
  private func begin(
    _ action: Action, hasState: Bool, isReducing: Bool, noting failures: inout [RecorderFailure],
    meeting state: () -> State?
  )
    -> (number: Int, context: ActionContext)
  {
    let (body, time) = (body(of: action, noting: &failures), now)
    func write(to shared: inout Shared, meeting offer: Session.Offer) -> (Int, ActionContext) {
      // At most 53 bits, so that tools which hold JSON numbers in doubles keep it whole.
      let seed = shared.seeds.next() >> 11
      shared.start = nil
      let number = shared.session.begin(
        body, in: Envelope(time: time, seed: seed), meeting: offer, isReducing: isReducing)
      return (number, ActionContext(now: time.date, seed: seed))
    }
    var request: Request = ([], nil)
    let written = useSession(noting: &failures) { shared -> (Int, ActionContext)? in
      request = Self.request(of: shared)
      return shared.session.needsState() && hasState ? nil : write(to: &shared, meeting: .nothing)
    }
    if let written { return written }
    let offer: Session.Offer =
      state().map {
        observe($0, for: request, noting: &failures).map(Session.Offer.state) ?? .nothing
      } ?? .noStateYet
    return useSession(noting: &failures) { write(to: &$0, meeting: offer) }
  }

  private func body(of action: Action, noting failures: inout [RecorderFailure]) -> Session.Body {
    do {
      let body = try observer.capture(options.redact?.action(action) ?? action)
      if case .fields(let value) = body {
        failures += value.form.obstacles.map(RecorderFailure.init)
      }
      return body
    } catch {
      failures.append(.unencodableAction(error))
      return .unencodable(RecorderFailure.safeDescription(of: error))
    }
  }

  private func observe(
    _ state: State, for request: Request, noting failures: inout [RecorderFailure]
  ) -> ObservedState? {
    guard options.allowsStates else { return nil }
    do throws(RecordingFault) {
      if options.redact != nil, observer.sharesObject(in: state) { throw .holdsObject }
      let observed = try observer.capture(
        options.redact?.state?(state) ?? state, properties: request.properties,
        after: request.previous)
      for value in observed.values where observed !== request.previous {
        let known = request.previous?.values.flatMap(\.form.unrecorded) ?? []
        failures += value.form.unrecorded.filter { $0.cause != .leftOut && !known.contains($0) }
          .map(RecorderFailure.init)
        failures += value.leakedPaths.map(RecorderFailure.secretWasRecorded)
      }
      return observed
    } catch {
      useSession(noting: &failures) { $0.session.refuseStates(because: error) }
      return nil
    }
  }

  private func useSession<Result>(
    noting failures: inout [RecorderFailure], _ use: (inout Shared) -> Result
  ) -> Result {
    shared.locked { shared in
      defer {
        failures += shared.session.files.failures
        shared.session.files.failures = []
      }
      return use(&shared)
    }
  }

  /// - Parameter isStateHeld: If so, a handler that sent an action would trap on exclusive access to it.
  private func report(_ failures: [RecorderFailure], isStateHeld: Bool = false) {
    if failures.isEmpty { return }
    let news = shared.locked { shared in
      failures.filter { !$0.wouldRecur || shared.reported.insert($0.description).inserted }
    }
    guard isStateHeld, let handler = options.ownHandler, !news.isEmpty else {
      return news.forEach(options.onFailure)
    }
    (SystemThread.isMain ? DispatchQueue.main : .global()).async { news.forEach(handler) }
  }
}

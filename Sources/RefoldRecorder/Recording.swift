import RefoldReflection

/// A recorder without its types. It takes calls from any thread to the session, and runs the app's code outside the lock.
final class Recording {
  enum LentState {
    case view(Value)
    /// The options allow no state to be written.
    case withheld
    case refused(RecordingFault)
  }

  /// Lends the state, unless the app has none yet.
  typealias Lender = (_ use: (LentState) -> Void) -> Void

  /// An action that has been written.
  struct Call {
    let number: Int
    let context: ActionContext
    /// Those that wait until its reducer has let go of the state.
    fileprivate var failures: [RecorderFailure]
  }

  private struct Shared {
    let session: Session
    var properties: [RecordedProperty] = []
    /// The state to start from, for as long as a property may yet be added to it.
    var start: Lender?
    var seeds: SeededGenerator = SeededGenerator(seed: .random(in: 0 ... .max))
    /// The faults that would otherwise be told again at every action.
    var reported: Set<String> = []

    /// What it takes to capture a state outside the lock.
    var request: Request { Request(properties: properties, previous: session.latest) }
  }

  private struct Request {
    let properties: [RecordedProperty]
    let previous: ObservedState?
  }

  let observer: Observer
  private let shared: Locked<Shared>
  private let clock: () -> Date
  private let handler: (@Sendable (RecorderFailure) -> Void)?

  /// - Parameter handler: `nil` to print failures.
  init(
    _ session: Session, secretNames: [String], clock: @escaping () -> Date,
    handler: (@Sendable (RecorderFailure) -> Void)?
  ) {
    self.observer = Observer(secretNames: secretNames)
    self.shared = Locked(Shared(session: session))
    self.clock = clock
    self.handler = handler
  }

  @Sendable static func printFailure(_ failure: RecorderFailure) {
    print("Refold: \(failure)")
  }

  var urls: [URL] { shared.locked { $0.session.files.urls } }

  func start(from lender: Lender?) {
    var failures: [RecorderFailure] = []
    let properties = shared.locked { $0.properties }
    let state = lender.flatMap {
      observe($0, for: Request(properties: properties, previous: nil), noting: &failures).state
    }
    let isMissing = lender != nil && state == nil
    if isMissing { failures.append(.noStateToStartFrom) }
    useSession(noting: &failures) { shared in
      shared.start = lender
      if isMissing { shared.session.stop() } else { shared.session.start(from: state) }
    }
    report(failures)
  }

  func add(_ property: RecordedProperty) {
    let updated = shared.locked { shared -> Shared? in
      guard shared.start != nil || !shared.session.hasBegun,
        !shared.properties.contains(where: { $0.name == property.name })
      else { return nil }
      shared.properties.append(property)
      shared.session.speller.roots.properties.append((property.name, property.layout))
      return shared
    }
    if let updated { return start(from: updated.start) }
    report([
      .optionHasNoEffect(
        name: "the property '\(property.name.string)'",
        cause: "each is added once, before recording begins")
    ])
  }

  /// Writes an action.
  ///
  /// - Parameter isReducing: Promises a call of `end`.
  func begin(
    _ action: Result<Session.Body, any Error>, isReducing: Bool, hasState: Bool,
    meeting lender: Lender
  ) -> Call {
    var failures: [RecorderFailure] = []
    let (body, time) = (Self.body(of: action, noting: &failures), Timestamp(rounding: clock()))
    var (number, seed) = (0, UInt64(0))
    func write(to shared: inout Shared, meeting offer: Session.Offer) {
      // At most 53 bits, so that tools which hold JSON numbers in doubles keep it whole.
      seed = shared.seeds.next() >> 11
      shared.start = nil
      number = shared.session.begin(
        body, in: Envelope(time: time, seed: seed), meeting: offer, isReducing: isReducing)
    }
    let request = useSession(noting: &failures) { shared -> Request? in
      if shared.session.needsState(), hasState { return shared.request }
      write(to: &shared, meeting: .nothing)
      return nil
    }
    if let request {
      let offer = observe(lender, for: request, noting: &failures)
      useSession(noting: &failures) { write(to: &$0, meeting: offer) }
    }
    if !isReducing { report(failures) }
    return Call(
      number: number, context: ActionContext(now: time.date, seed: seed), failures: failures)
  }

  func end(_ call: Call, after nanoseconds: Int, reaching lender: Lender) {
    var failures = call.failures
    let request = shared.locked {
      $0.session.writesChanges && $0.session.files.isOpen ? $0.request : nil
    }
    let state = request.flatMap { observe(lender, for: $0, noting: &failures).state }
    let time = clock()
    useSession(noting: &failures) {
      $0.session.end(call.number, after: nanoseconds, with: state, at: Timestamp(rounding: time))
    }
    report(failures, isStateHeld: true)
  }

  func checkpoint(_ lender: Lender) {
    var failures: [RecorderFailure] = []
    let request = useSession(noting: &failures) { $0.session.acceptsState() ? $0.request : nil }
    if let state = request.flatMap({ observe(lender, for: $0, noting: &failures).state }) {
      let time = clock()
      useSession(noting: &failures) { shared in
        shared.start = nil
        shared.session.checkpoint(state, at: Timestamp(rounding: time))
      }
    }
    report(failures)
  }

  /// - Parameter isStateHeld: If so, a handler that sent an action would trap on exclusive access to it.
  func report(_ failures: [RecorderFailure], isStateHeld: Bool = false) {
    if failures.isEmpty { return }
    let news = shared.locked { shared in
      failures.filter { !$0.wouldRecur || shared.reported.insert($0.description).inserted }
    }
    guard isStateHeld, let handler, !news.isEmpty else {
      return news.forEach(handler ?? Self.printFailure)
    }
    if SystemThread.isMain {
      Task { @MainActor in news.forEach(handler) }
    } else {
      Task.detached { news.forEach(handler) }
    }
  }

  private static func body(
    of action: Result<Session.Body, any Error>, noting failures: inout [RecorderFailure]
  ) -> Session.Body {
    switch action {
    case .success(let body):
      if case .fields(let value) = body {
        for obstacle in value.form.obstacles { failures.append(RecorderFailure(obstacle)) }
      }
      return body
    case .failure(let error):
      failures.append(.unencodableAction(error))
      return .unencodable(RecorderFailure.safeDescription(of: error))
    }
  }

  private func observe(
    _ lender: Lender, for request: Request, noting failures: inout [RecorderFailure]
  ) -> Session.Offer {
    var offer = Session.Offer.noStateYet
    lender { lent in
      offer = .nothing
      do throws(RecordingFault) {
        if case .refused(let fault) = lent { throw fault }
        guard case .view(let live) = lent else { return }
        let state = try observer.capture(
          live, properties: request.properties, after: request.previous)
        state.noteFailures(since: request.previous, in: &failures)
        offer = .state(state)
      } catch {
        useSession(noting: &failures) { $0.session.refuseStates(because: error) }
      }
    }
    return offer
  }

  @inline(__always)
  private func useSession<Output>(
    noting failures: inout [RecorderFailure], _ use: (inout Shared) -> Output
  ) -> Output {
    shared.locked { shared in
      defer { shared.session.files.moveFailures(to: &failures) }
      return use(&shared)
    }
  }
}

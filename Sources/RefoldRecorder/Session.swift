/// Decides which records a recording gets. Only one thread at a time may use it.
///
/// Each state that it is given ends the step that is open: the changes since the state before are that action's. With
/// no step open, they are a step of their own. So in a file, an action's changes always come right after it.
final class Session {
  enum Body {
    case fields(MaskedValue)
    case encoded(String)
    case unencodable(String)
  }

  /// What came with an action.
  enum Offer {
    /// The caller has no state to give, or was not asked.
    case nothing
    /// It gave nil, as a store does that has yet to make its first state.
    case noStateYet
    case state(ObservedState)

    var state: ObservedState? { if case .state(let state) = self { state } else { nil } }
  }

  /// The latest action, until its changes are written.
  private struct OpenStep {
    let isReducing: Bool
    var overlaps: Bool
  }

  let files: SessionFiles
  let speller: RecordSpeller
  /// Whether each step's changes are written.
  private(set) var writesChanges: Bool
  /// The state that the log has reached, while its changes are written.
  private(set) var latest: ObservedState?
  /// Whether a state has been refused, as it would be again at the same cost.
  private(set) var refusesStates: Bool = false
  private(set) var isOver: Bool = false
  private let header: LogHeader
  private let checkpointInterval: Int?
  private var sequenceNumber: Int = 0
  private var open: OpenStep?
  /// How many calls of `reduce` are under way.
  private var reducingCount: Int = 0
  /// The first of the latest actions whose changes are not written.
  private var firstUnknown: Int?
  /// The `seq` that the file's header follows, and that the latest whole state does.
  private var fileStart: Int = 0
  private var lastCheckpoint: Int = 0
  /// How many actions the outage has cost so far.
  private var lostCount: Int = 0
  private var hasWrittenState: Bool = false
  /// Whether every action so far has come with a nil for its state.
  private var awaitsFirstState: Bool = true
  /// The state that the log was asked to start from, until it is written.
  private var givenStart: ObservedState?

  init(
    header: LogHeader, files: SessionFiles, speller: RecordSpeller, writesChanges: Bool,
    checkpointInterval: Int?
  ) {
    self.header = header
    self.files = files
    self.speller = speller
    self.writesChanges = writesChanges
    self.checkpointInterval = checkpointInterval
  }

  var hasBegun: Bool { hasSteps || hasWrittenState }

  private var hasSteps: Bool { sequenceNumber > 0 }

  /// Until there is a step, a later call takes this one's place.
  func start(from state: ObservedState?) {
    (givenStart, latest) = (state, nil)
    files.attempt {
      if files.isOpen { try files.empty() } else { try files.beginPart() }
      if state != nil { try writeHeader(with: nil) }
    }
  }

  func stop() {
    isOver = true
  }

  /// Finds out how the file stands, and whether a state could be written to it.
  func acceptsState() -> Bool { !isOver && files.ensureOpen() && !refusesStates }

  /// Whether `begin` has a use for the state. Call it first.
  func needsState() -> Bool {
    guard acceptsState() else { return false }
    return writesChanges || (files.isEmpty ? hasSteps : needsNewFile || isCheckpointDue)
  }

  /// Writes an action, and returns its `seq`.
  ///
  /// - Parameter isReducing: Promises a call of `end`.
  func begin(_ body: Body, in envelope: Envelope, meeting offer: Offer, isReducing: Bool) -> Int {
    var isWritten = false
    files.attempt {
      guard !isOver, files.isOpen, try prepare(with: offer, at: envelope.time) else { return }
      var envelope = envelope
      envelope.sequenceNumber = sequenceNumber + 1
      try write(body, in: envelope, isReducing: isReducing)
      isWritten = true
    }
    sequenceNumber += 1
    if !isWritten { lostCount += 1 }
    open = isWritten ? OpenStep(isReducing: isReducing, overlaps: reducingCount > 0) : nil
    if isReducing { reducingCount += 1 }
    return sequenceNumber
  }

  /// Ends an action that `reduce` began.
  func end(
    _ number: Int, after nanoseconds: Int, with state: ObservedState?,
    at time: @autoclosure () -> Timestamp
  ) {
    reducingCount -= 1
    guard !isOver, files.isOpen, !files.isEmpty else { return }
    let isOpen = open != nil && number == sequenceNumber
    var ending = StepEnding()
    (ending.nanoseconds, ending.overlaps) = (isOpen ? nanoseconds : nil, !isOpen)
    files.attempt { try endStep(ending, with: state, at: time()) }
  }

  /// Takes a state that the app has asked to have recorded.
  func checkpoint(_ state: ObservedState, at time: @autoclosure () -> Timestamp) {
    guard !isOver, files.isOpen else { return }
    files.attempt {
      guard writesChanges else {
        if files.isEmpty { try writeHeader(with: hasSteps ? state : nil) }
        return try write(checkpoint: state)
      }
      try restartAtFirstState()
      if files.isEmpty { try writeHeader(with: state) }
      try endStep(StepEnding(), with: state, at: time())
    }
  }

  /// From now on no state is asked for, and the steps' changes are unknown.
  func refuseStates(because fault: RecordingFault) {
    let hadChanges = writesChanges
    (writesChanges, refusesStates, latest) = (false, true, nil)
    files.failures.append(.unencodableState(fault))
    guard hadChanges, !isOver, files.isOpen, !files.isEmpty || !hasSteps else { return }
    files.attempt {
      if files.isEmpty { try writeHeader(with: nil) }
      try endStep(StepEnding(), with: nil, at: nil)
      try files.write {
        $0.write(
          .changesStop, because: fault.description, in: Envelope(sequenceNumber: sequenceNumber))
      }
    }
  }

  private var needsNewFile: Bool { sequenceNumber > fileStart && files.isFull }

  private var isCheckpointDue: Bool {
    !writesChanges
      && checkpointInterval.map { sequenceNumber - lastCheckpoint >= max(1, $0) } == true
  }

  /// Writes whatever must come before the next action. Returns false if that action cannot be written.
  private func prepare(with offer: Offer, at time: Timestamp?) throws -> Bool {
    if case .nothing = offer { awaitsFirstState = false }
    if offer.state != nil { try restartAtFirstState() }
    if files.isEmpty {
      // After an outage, actions with no state before them would replay wrongly.
      guard offer.state != nil || !hasSteps else {
        files.discardEmptyFile()
        isOver = !hasWrittenState || refusesStates
        return false
      }
      try writeHeader(with: offer.state)
    }
    try endStep(StepEnding(), with: offer.state, at: time)
    guard let state = offer.state, !refusesStates else { return try goOnWithoutState() }
    if needsNewFile {
      try files.beginPart()
      try writeHeader(with: state)
    } else if isCheckpointDue {
      try write(checkpoint: state)
    }
    return files.isOpen
  }

  private func goOnWithoutState() throws -> Bool {
    if let checkpointInterval, !hasWrittenState, !refusesStates,
      sequenceNumber >= checkpointInterval
    {
      files.failures.append(
        .optionHasNoEffect(
          name: "checkpointInterval",
          cause: "there is no state to write; pass it to record(_:state:)"))
    }
    guard files.isAtLimit, needsNewFile else { return files.isOpen }
    try files.write {
      $0.write(
        .stopped, because: "it reached its size cap",
        in: Envelope(sequenceNumber: sequenceNumber + 1))
    }
    files.failures.append(.sizeCapReached)
    isOver = true
    return false
  }

  /// A log starts from the first state that it is given, where the app had none before.
  private func restartAtFirstState() throws {
    guard awaitsFirstState, writesChanges, !hasWrittenState, hasSteps, reducingCount == 0 else {
      return
    }
    (sequenceNumber, lostCount) = (0, 0)
    try files.empty()
  }

  /// Writes the changes up to a state: as the open step's, or else as a step of their own.
  private func endStep(
    _ ending: StepEnding, with state: ObservedState?, at time: @autoclosure () -> Timestamp?
  ) throws {
    var ending = ending
    ending.overlaps = ending.overlaps || reducingCount > 0 || open?.overlaps == true
    guard let state, let latest else {
      if open?.isReducing == true {
        try files.write { $0.write(changes: nil, ending: ending, ofAction: sequenceNumber) }
      }
      if open.take() != nil { firstUnknown = firstUnknown ?? sequenceNumber }
      if let state, writesChanges { try write(checkpoint: state) }
      return
    }
    let changes: WrittenValue?
    do {
      changes = try speller.changes(from: latest, to: state)
    } catch {
      return refuseStates(because: error)
    }
    self.latest = state
    ending.since = firstUnknown
    if open.take() != nil {
      try files.write {
        $0.write(
          changes: changes ?? WrittenValue(json: "[]"), ending: ending, ofAction: sequenceNumber)
      }
    } else if changes != nil || firstUnknown != nil {
      let envelope = Envelope(sequenceNumber: sequenceNumber + 1, time: time())
      try files.write {
        $0.write(
          changesWithNoAction: changes ?? WrittenValue(json: "[]"), ending: ending, in: envelope)
      }
      sequenceNumber += 1
    }
    firstUnknown = nil
  }

  private func write(_ body: Body, in envelope: Envelope, isReducing: Bool) throws {
    let action: WrittenValue
    switch body {
    case .fields(let value): action = speller.action(value)
    case .encoded(let json): action = WrittenValue(json: json)
    case .unencodable(let cause):
      var envelope = envelope
      envelope.seed = nil
      return try files.write { $0.write(.unencodable, because: cause, in: envelope) }
    }
    try files.write(promisingAnother: isReducing) {
      $0.write(action: action, in: envelope, isReducing: isReducing)
    }
  }

  private func writeHeader(with offered: ObservedState?) throws {
    let given = hasSteps ? nil : givenStart
    var header = header
    header.session = files.name
    header.after = hasSteps ? sequenceNumber : nil
    header.lostCount = lostCount > 0 ? lostCount : nil
    header.isStateAutomatic = !hasSteps && given == nil && offered != nil
    let state = (given ?? offered).map { take($0, isForHeader: true) }
    try files.write { $0.write(header, state: state, types: speller.typesForHeader) }
    (fileStart, lostCount, open, givenStart) = (sequenceNumber, 0, nil, nil)
  }

  private func write(checkpoint state: ObservedState) throws {
    let written = take(state, isForHeader: false)
    try files.write { $0.write(checkpoint: written, after: sequenceNumber) }
  }

  /// Makes a whole state the one that the log has reached.
  private func take(_ state: ObservedState, isForHeader: Bool) -> WrittenValue {
    let written = speller.state(state, isForHeader: isForHeader)
    (latest, firstUnknown, lastCheckpoint, hasWrittenState) = (
      writesChanges ? state : nil, nil, sequenceNumber, true
    )

    return written
  }
}

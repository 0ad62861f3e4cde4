/// A log and the feature that it belongs to, ready to be folded any number of times.
package final class Log {
  package struct Options {
    /// Overrides the header's feature.
    package var feature: String?
    /// Overrides the header's state.
    package var initialState: JSONDocument?
    package var skipsBadRecords: Bool = false
    /// For records picked out of a log, whose `seq` has gaps.
    package var isExcerpt: Bool = false
    package var knownCrash: Crash?
    package var warn: (LogProblem) -> Void = { _ in }
    /// Called between batches of records, with the number of bytes read in this pass.
    package var willRead: (Int) throws -> Void = { _ in }

    package init() {}
  }

  package let input: Input
  package let feature: AnyFeature
  package let stateLayout: Layout
  package var options: Options
  private let header: LogHeader?
  /// The scanner that read the header, which serves the first pass: a pipe has no other.
  private var unusedScanner: RecordScanner?
  /// A later pass does not repeat the warnings of an earlier one.
  private var lastWarnedLine: Int = 0
  private var hasMadeInitialState: Bool = false

  package init(_ input: Input, features: [AnyFeature], options: Options) throws {
    let scanner = RecordScanner(input.open(), fileName: input.name)
    let header = try scanner.header()
    do {
      feature = try features.named(options.feature ?? header?.feature)
    } catch let error as RefoldError where options.feature == nil {
      throw LogProblem(.unreadable(error.description), file: input.name, line: header?.line)
    }
    self.stateLayout = try feature.stateLayout()
    self.input = input
    self.options = options
    self.header = header
    self.unusedScanner = scanner
    if let header, header.isRedacted {
      options.warn(LogProblem(.redacted, file: input.name, line: header.line))
    }
  }

  package var name: String { input.name }

  package func fold(_ foldOptions: Fold.Options) throws -> Fold {
    try fold(makeReader(), from: initialState(), foldOptions)
  }

  /// A fold that has stopped at a step or at the end of a time, or else at the end of the log.
  package func fold(to moment: Moment?) throws -> Fold {
    var options = Fold.Options(.outline)
    options.invariants = []
    options.comparesCheckpoints = false
    let fold = try fold(options)
    var range = StepRange(to: moment)
    if moment != nil {
      fold.stopsBefore = { range.side(ofStep: $0, at: $1) == .after }
    }
    while moment != .step(fold.step.number), try fold.advance() {}
    try range.confirm(lastStep: fold.step.number, in: name)
    if case .step(let number) = moment, number > fold.step.number {
      throw RefoldError(.noSuchStep(number, last: fold.step.number))
    }
    return fold
  }

  func fold(_ reader: LogReader, from live: LiveState, _ foldOptions: Fold.Options) throws -> Fold {
    try Fold(
      reader, through: live, of: feature, options: foldOptions, knownCrash: options.knownCrash)
  }

  func makeReader() -> LogReader {
    var readerOptions = LogReader.Options()
    readerOptions.skipsBadRecords = options.skipsBadRecords
    readerOptions.startsMidway = (options.initialState ?? header?.state) != nil
    readerOptions.isExcerpt = options.isExcerpt
    readerOptions.willRead = options.willRead
    let alreadyWarned = lastWarnedLine
    readerOptions.warn = { [self] problem in
      guard let line = problem.line, line > alreadyWarned else { return }
      lastWarnedLine = max(lastWarnedLine, line)
      options.warn(problem)
    }
    let scanner = unusedScanner.take() ?? RecordScanner(input.open(), fileName: name)
    return LogReader(scanner, format: feature.format, options: readerOptions)
  }

  /// Decodes any given state anew, since an earlier pass may have mutated objects in it.
  func initialState() throws -> LiveState {
    defer { hasMadeInitialState = true }
    var state: Any?
    if let file = options.initialState {
      state = try feature.state(inFile: file)
    } else if let recorded = header?.state {
      let own = LiveState(of: feature, layout: stateLayout, initial: nil)
      let warn = hasMadeInitialState ? { _ in } : options.warn
      state = try feature.state(inLog: recorded, fallback: { own.state.loaded }, warn: warn)
    }
    return LiveState(of: feature, layout: stateLayout, initial: state)
  }

  /// A header for a log made of this one's records, which then needs no options to replay.
  func headerLine() throws -> [UInt8] {
    var members =
      try header.flatMap { try JSONDocument($0.json, fileName: name).value.members } ?? [:]
    members["refold"] = nil
    members["feature"] = .string(feature.name)
    if let file = options.initialState { members["state"] = file.value }
    let rest = JSONValue.object(members).text.dropFirst()
    return Array("{\"refold\":\(LogFormat.version),\(rest)\n".utf8)
  }
}

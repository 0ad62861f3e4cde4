/// An open log with the feature that it belongs to. Opening one runs none of the user's code.
package final class Log {
  package let reference: LogReference
  package let context: JobContext
  package let input: Input
  package let feature: AnyFeature
  package let stateLayout: Layout
  let header: LogHeader?
  /// How many actions were switched off in Redux DevTools; `nil` unless the log is its export.
  let switchedOffCount: Int?
  /// What laying the header's state over the initial one has left undone.
  private(set) var startingCaveats: [Caveat] = []
  var warn: (LogProblem) -> Void
  /// The scanner that read the header, and so has the first records ready.
  private var unusedScanner: RecordScanner?

  package init(_ reference: LogReference, in context: JobContext) throws {
    var input =
      switch reference.location {
      case .shared(let shared): context[shared]
      case .files(let paths): try Input(joining: paths, name: paths[0])
      case .text(let text): try Input(holding: text, name: "the shrunk log")
      }
    var scanner = RecordScanner(input.open(), fileName: input.name)
    let export = try scanner.header() == nil && scanner.mayBeExport ? DevToolsExport(input) : nil
    if let export {
      input = try Input(holding: export.log, name: input.name)
      scanner = RecordScanner(input.open(), fileName: input.name, hasColumns: false)
    }
    let header = try scanner.header()
    do {
      feature = try context.features.named(reference.feature ?? header?.feature)
    } catch let error as RefoldError where reference.feature == nil {
      throw LogProblem(.unreadable(error.description), file: input.name, line: header?.line)
    }
    self.switchedOffCount = export?.switchedOffCount
    self.stateLayout = try feature.stateLayout()
    self.reference = reference
    self.context = context
    self.input = input
    self.header = header
    self.warn = { [unowned context] in context.warn($0) }
    self.unusedScanner = scanner
  }

  package var name: String { input.name }
  var format: ActionFormat { feature.format.adapted(to: header, dates: reference.dates) }

  /// For the states in the log. Only an export's are not taken to be in `Codable`'s own form.
  func stateVocabulary(dates: DateNumbers? = nil) -> Vocabulary {
    var vocabulary = feature.format.vocabulary
    vocabulary.dates =
      dates ?? format.vocabulary.dates ?? (switchedOffCount == nil ? .foundation : nil)
    return vocabulary
  }

  /// A pass over all the log's actions.
  package func pass(_ options: Pass.Options) throws -> Pass {
    try Pass(
      over: LogSource(self), of: self, options, testimony: context.witness?.beginPass(over: self))
  }

  /// - Parameter isAside: For a look at the records that is not the job's pass, and so says nothing.
  func makeReader(isAside: Bool = false) -> LogReader {
    var options = LogReader.Options()
    options.skipsBadRecords = reference.skipsBadRecords || isAside
    options.startsMidway = hasGivenState
    if !isAside {
      options.warn = warn
      options.willRead = { [console = context.console, size = input.size] offset in
        // A live log may have no more for a long time.
        if size == nil { try console?.flush() }
        console?.showProgress(
          "reading the log: "
            + (size.map { "\(100 * offset / max(1, $0))%" } ?? "\(offset >> 20) MiB"))
      }
    }
    let scanner =
      unusedScanner.take()
      ?? RecordScanner(input.open(), fileName: name, hasColumns: switchedOffCount == nil)
    return LogReader(scanner, format: format, options: options)
  }

  /// Whether the log starts from a state of its own, rather than the feature's.
  var hasGivenState: Bool { reference.initialState != nil || header?.state != nil }

  /// Decodes any given state anew, since an earlier pass may have mutated objects in it.
  func startingState() throws -> LiveState {
    let live = try givenState() ?? LiveState(of: feature, layout: stateLayout)
    live.lacksPast = header?.isLaterPart == true
    return live
  }

  /// Names the parts of the state that the log's own states can neither start nor confirm.
  func unrecordedParts(of live: LiveState) throws -> [Caveat] {
    guard header?.state?.fields != nil else { return [] }
    var options = try feature.layoutOptions()
    options.purpose = .recordingState
    let form = RecordedForm(of: Value(layout: .of(feature.stateType, options), in: live.state.slot))
    let paths = Set(form.obstacles.filter { $0.cause == .lock }.map(\.path))
    return paths.isEmpty ? [] : [.unrecorded(paths.map { $0.isEmpty ? "the state" : $0 }.sorted())]
  }

  private func givenState() throws -> LiveState? {
    if let file = reference.initialState {
      return try feature.state(inFile: JSONDocument(context[file]), layout: stateLayout)
    }
    guard let header, let recorded = header.state else { return nil }
    return try feature.state(
      startingLog: recorded, using: stateVocabulary(dates: header.stateDates),
      isAutomatic: header.isStateAutomatic, layout: stateLayout
    ) { problem in
      if case .keptInitial = problem.fault { startingCaveats = [.startNotRebuilt] }
      warn(problem)
    }
  }
}

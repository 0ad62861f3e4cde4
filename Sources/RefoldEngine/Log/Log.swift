/// An open log with the feature that it belongs to. Opening one runs none of the user's code.
package final class Log {
  package let reference: LogReference
  package let context: JobContext
  package let input: Input
  package let feature: AnyFeature
  package let stateLayout: Layout
  let opening: LogOpening?
  /// How many actions were switched off in Redux DevTools; `nil` unless the log is its export.
  let switchedOffCount: Int?

  var warn: (LogProblem) -> Void
  /// The scanner that read the header, and so has the first records ready.
  private var unusedScanner: RecordScanner?

  package init(_ reference: LogReference, in context: JobContext) throws {
    var input =
      switch reference.location {
      case .shared(let shared): context[shared]
      case .files(let paths): try Input(joining: paths, name: paths[0])
      case .text(let text, let name): try Input(holding: text, name: name)
      }
    var scanner = RecordScanner(input.open(), fileName: input.name)
    let export = try scanner.opening() == nil && scanner.mayBeExport ? DevToolsExport(input) : nil
    if let export {
      input = try Input(holding: export.log, name: input.name)
      scanner = RecordScanner(input.open(), fileName: input.name, hasColumns: false)
    }
    let opening = try scanner.opening()
    do {
      feature = try context.features.named(reference.feature ?? opening?.header.feature)
    } catch let error as RefoldError where reference.feature == nil {
      throw LogProblem(.unreadable(error.description), file: input.name, line: opening?.line)
    }
    self.switchedOffCount = export?.switchedOffCount
    self.stateLayout = try feature.stateLayout()
    self.reference = reference
    self.context = context
    self.input = input
    self.opening = opening
    self.warn = { [unowned context] in context.warn($0) }
    self.unusedScanner = scanner
  }

  package var name: String { input.name }
  var format: ActionFormat { feature.format.adapted(to: opening, dates: reference.dates) }

  /// For the states in the log. Only an export's are not taken to be in `Codable`'s own form.
  func stateVocabulary(dates: DateNumbers? = nil) -> Vocabulary {
    var vocabulary = feature.format.vocabulary
    vocabulary.dates =
      dates ?? format.vocabulary.dates ?? (switchedOffCount == nil ? .foundation : nil)
    return vocabulary
  }

  /// A pass over all the log's actions.
  package func pass(_ options: Pass.Options) throws -> Pass {
    Pass(over: try rerun(options), options)
  }

  /// The log's actions, ready to go through the reducer.
  func rerun(_ options: Pass.Options) throws -> Rerun {
    let rerun = try Rerun(of: LogSource(self), in: self, options)
    if let witness = context.witness {
      rerun.observers.append(try witness.observer(of: rerun, in: self))
    }
    return rerun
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
  var hasGivenState: Bool { reference.initialState != nil || opening?.state != nil }

  func start() throws -> LogStart {
    var start = LogStart(feature: feature, layout: stateLayout)
    if let file = reference.initialState {
      start = try LogStart(of: feature, inFile: context[file])
    } else if let header = opening?.header, let state = opening?.state {
      start.given = RecordedState(
        state, of: feature.stateType, vocabulary: stateVocabulary(dates: header.stateDates))
      start.isAutomatic = header.isStateAutomatic
    }
    start.lacksPast = opening?.isLaterPart == true
    return start
  }
}

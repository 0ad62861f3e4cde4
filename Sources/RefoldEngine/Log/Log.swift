/// An open log, and what this program knows of its app. Opening one runs none of the user's code.
///
/// Its steps come from the feature's reducer, or else from the changes that the app recorded.
package final class Log {
  package let reference: LogReference
  package let context: JobContext
  package let input: Input
  package let featureName: String
  /// The log's feature, if this program has it.
  let declared: AnyFeature?
  /// The types that the log describes, if it is read as the app recorded it.
  let recordedTypes: DescribedTypes?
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
    declared = try Self.feature(for: reference, opening, of: input.name, among: context.features)
    featureName = declared?.name ?? opening?.header.feature ?? ""
    recordedTypes = reference.isRecorded || declared == nil ? try opening?.types() : nil
    guard
      let stateLayout = try recordedTypes?.state
        ?? (reference.isRecorded ? nil : declared?.stateLayout())
    else {
      let cause =
        "this log has only actions, and not what the app did with them, so it needs its reducer"
      throw LogProblem(.unreadable(cause + "; leave out --recorded"), file: input.name)
    }
    self.switchedOffCount = export?.switchedOffCount
    self.stateLayout = stateLayout
    self.reference = reference
    self.context = context
    self.input = input
    self.opening = opening
    self.warn = { [unowned context] in context.warn($0) }
    self.unusedScanner = scanner
  }

  /// `nil` for a log that can be read without one, and has none here.
  private static func feature(
    for reference: LogReference, _ opening: LogOpening?, of file: String,
    among features: [AnyFeature]
  )
    throws -> AnyFeature?
  {
    // In a folder of several features' logs, `--feature` may only have picked this one.
    let isPicked =
      opening?.header.describesTypes == true && reference.feature == opening?.header.feature
    guard reference.feature == nil || isPicked else { return try features.named(reference.feature) }
    do {
      let feature = try features.named(opening?.header.feature)
      let isNamesake =
        feature.isBundled
        && opening?.stateTypeName ?? feature.stateTypeName != feature.stateTypeName
      return isNamesake ? nil : feature
    } catch let error as RefoldError {
      if opening?.header.describesTypes == true { return nil }
      throw LogProblem(.unreadable(error.description), file: file, line: opening?.line)
    }
  }

  package var name: String { input.name }

  package var isRecorded: Bool { recordedTypes != nil }

  /// For whatever runs the reducer. It throws if the log is read without that.
  package var feature: AnyFeature {
    get throws {
      if let declared, !isRecorded { return declared }
      let cause =
        declared != nil
        ? "this runs the reducer, which --recorded does not"
        : "this needs the reducer of '\(featureName)', which is not in this program; make an executable of your own "
          + "that calls Refold.main with that feature, as \"Adopting\" in the manual shows"
      throw LogProblem(.unreadable(cause), file: name)
    }
  }

  package var invariants: [Invariant] { declared?.invariants ?? [] }

  /// In the order of a snapshot's: any that the app recorded, and then the feature's others.
  var properties: [(name: Name, layout: Layout)] {
    (recordedTypes?.properties.fields.map { ($0.name, $0.layout) } ?? [])
      + unrecordedProperties.map { ($0.property.name, $0.property.getter.layout) }
  }

  /// Each with its place in the feature.
  var unrecordedProperties: [(index: Int, property: AnyFeature.Property)] {
    let recorded = recordedTypes?.properties.fields.map(\.name) ?? []
    return (declared?.properties ?? []).enumerated().filter { !recorded.contains($1.name) }.map {
      ($0, $1)
    }
  }

  var actionLayout: Layout {
    recordedTypes.map { $0.action ?? .of(Any.self) } ?? .of(declared?.actionType ?? Any.self)
  }

  /// How its actions become the feature's.
  var format: ActionFormat {
    (declared?.format ?? .unread).adapted(to: opening, dates: reference.dates)
  }

  /// For the states in the log. Only an export's are not taken to be in `Codable`'s own form.
  func stateVocabulary(dates: DateNumbers? = nil) -> Vocabulary {
    var vocabulary = declared?.format.vocabulary ?? Vocabulary()
    vocabulary.dates =
      dates ?? format.vocabulary.dates ?? (switchedOffCount == nil ? .foundation : nil)
    return vocabulary
  }

  /// A pass over all the log's steps.
  package func pass(_ options: Pass.Options) throws -> Pass {
    Pass(over: try steps(options), options)
  }

  func steps(_ options: Pass.Options) throws -> any StepSource {
    try recordedTypes.map { try RecordedSteps(of: self, knowing: $0, options) } ?? rerun(options)
  }

  /// The log's actions, ready to go through the reducer.
  func rerun(_ options: Pass.Options) throws -> Rerun {
    let rerun = try Rerun(of: LogSource(self, options), in: self, options)
    if let witness = context.witness {
      rerun.observers.append(try witness.observer(of: rerun, in: self))
    }
    return rerun
  }

  /// - Parameters:
  ///   - isAside: For a look at the records that is not the job's pass, and so says nothing.
  ///   - types: Learns those that the records describe.
  ///   - buildsActions: By default, they are built unless the log is read as recorded.
  func makeReader(
    isAside: Bool = false, teaching types: DescribedTypes? = nil, buildsActions: Bool? = nil
  ) -> LogReader {
    let format = buildsActions ?? !isRecorded ? format : ActionFormat.unread.adapted(to: opening)
    var options = LogReader.Options()
    options.types = types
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
    let feature = try feature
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

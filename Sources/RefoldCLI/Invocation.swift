/// One run of a command, and what its common options come to.
@MainActor
struct Invocation {
  let arguments: Arguments
  let features: [AnyFeature]
  let console: Console
  let pen: Pen

  init(_ arguments: Arguments, features: [AnyFeature], console: Console) {
    self.arguments = arguments
    self.features = features
    self.console = console
    console.colorChoice = arguments[.color] ?? "auto"
    var style = Style()
    style.usesColor = console.usesColor(on: console.environment.output)
    style.isFull = arguments.has(.full)
    style.showsTimings = !arguments.has(.noTimings)
    pen = Pen(to: console.output, style: style)
  }

  var environment: Environment { console.environment }
  var wantsJSON: Bool { arguments[.format] == "json" }

  func range() throws -> StepRange {
    let (from, to) = (try arguments[.from].map(Moment.init), try arguments[.to].map(Moment.init))
    if case .step(let first) = from, case .step(let last) = to, first > last {
      throw UsageError("--from \(first) is after --to \(last)")
    }
    return StepRange(from: from, to: to)
  }

  func write(_ json: JSONValue) {
    console.output.append(verbatim: json.text + "\n")
  }

  /// The start of a command to suggest, with the options that decide how a log is read.
  func commandLine(_ words: String...) -> String {
    let values = [Option.feature, .initial].compactMap { option in
      arguments[option].map { "\(option.spelling) \(shellWord($0))" }
    }
    let flags = arguments.has(.skipBad) ? [Option.skipBad.spelling] : []
    return (([environment.programName] + words).map(shellWord) + values + flags).joined(
      separator: " ")
  }

  func input(_ path: String) throws -> Input {
    try Input(path == "-" ? environment.input : File(path))
  }

  func document(_ input: Input) throws -> JSONDocument {
    try JSONDocument(input.open().readAll(limit: LogFormat.largestRecord), fileName: input.name)
  }

  /// Opens the log for a command that reads it once and prints as it goes.
  func streamLog(_ path: String) throws -> Log {
    try log(input(path))
  }

  /// Opens the log for a command that folds it more than once, or prints only at the end.
  /// If the reducer traps, the command starts again knowing where.
  func restartableLog(_ path: String) throws -> Log {
    guard let restart = Restart(environment.variables) else {
      let log = try log(input(path))
      if environment.ownsProcess { try CrashGuard.restartOnCrash(reading: log, in: environment) }
      return log
    }
    let name = path == "-" ? environment.input.path : path
    return try log(Input(restart.log, name: name), restart: restart)
  }

  func log(_ input: Input, as feature: String? = nil, restart: Restart? = nil) throws -> Log {
    var options = Log.Options()
    options.feature = feature ?? arguments[.feature]
    options.initialState = try arguments[.initial].map {
      try document(
        restart.map { restart in try Input(restart.initialState) }
          ?? self.input($0))
    }
    options.skipsBadRecords = arguments.has(.skipBad)
    options.knownCrash = restart?.crash
    // The run that crashed has already given the warnings.
    if restart == nil { options.warn = console.warn }
    let size = input.size
    options.willRead = { [console] offset in
      if size == nil { try console.flush() }
      console.showProgress(
        "reading the log: "
          + (size.map { "\(100 * offset / max(1, $0))%" } ?? "\(offset >> 20) MiB"))
    }
    if environment.ownsProcess { CrashGuard.reportCrashes(in: input.name, to: console) }
    return try Log(input, features: features, options: options)
  }

  /// Writes a file made from a log, no more widely readable than the log, and never over it.
  func write(_ bytes: [UInt8], to path: String, madeFrom log: Log) throws {
    try refuseToOverwrite(log, with: path)
    try write(bytes, to: path, mode: FileStatus(of: log.input.stored)?.permissions ?? 0o600)
  }

  func write(_ bytes: [UInt8], to path: String, mode: UInt16 = 0o666) throws {
    guard Self.namesStandardOutput(path) else {
      return try bytes.borrowing { try File.replace(path, with: $0, permissions: mode) }
    }
    console.output.append(contentsOf: bytes)
  }

  /// The file that `-o` names, or `-`.
  var outputPath: String {
    arguments[.output].flatMap { Self.namesStandardOutput($0) ? nil : $0 } ?? "-"
  }

  /// Descriptor 1 itself has been given to whatever the reducer prints.
  private static func namesStandardOutput(_ path: String) -> Bool {
    ["-", "/dev/stdout", "/dev/fd/1"].contains(path)
  }

  func refuseToOverwrite(_ log: Log, with path: String) throws {
    let inputs = [
      FileStatus(of: log.input.stored), arguments[.initial].flatMap(FileStatus.init(of:)),
    ]
    guard inputs.contains(where: { $0?.isSameFile(as: FileStatus(of: path)) == true }) else {
      return
    }
    throw RefoldError(
      .other("\(path) is an input, which is never overwritten; choose another name"))
  }
}

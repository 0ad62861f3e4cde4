/// A command's two output streams: results, which are buffered, and diagnostics.
@MainActor
final class Console {
  let environment: Environment
  let output: ByteBuffer = ByteBuffer(capacity: 1 << 17)
  /// `always`, `never`, or `auto`.
  var colorChoice: String = "auto"
  /// True once the reader of the results has gone, as `head` does. They are then dropped.
  @exclusivity(unchecked) private(set) var isClosed: Bool = false

  /// Once results are lost, every later flush fails too, so the loss reaches the exit status.
  private var writeError: (any Error)?
  private let showsProgress: Bool
  private var isProgressShown: Bool = false
  private var nextProgressTime: Int = Stopwatch.now + 400_000_000

  init(_ environment: Environment) {
    self.environment = environment
    self.showsProgress = environment.errors.isTerminal && environment.variables["TERM"] != "dumb"
  }

  func usesColor(on file: File) -> Bool {
    guard colorChoice == "auto" else { return colorChoice == "always" }
    let variables = environment.variables
    return file.isTerminal && variables["NO_COLOR", default: ""].isEmpty
      && variables["TERM"] != "dumb"
  }

  @inline(__always)
  func flushIfFull() throws {
    if output.count >= 1 << 16 { try flush() }
  }

  func flush() throws {
    defer { output.truncate(to: 0) }
    if let writeError { throw writeError }
    guard output.count > 0, !isClosed else { return }
    if environment.output.isTerminal { clearProgress() }
    do {
      try environment.output.write(output.bytes)
    } catch let error as FileError where error.isBrokenPipe {
      isClosed = true
    } catch {
      writeError = error
      throw error
    }
  }

  /// Writes to standard error, after any results that came before.
  func diagnose(_ write: (Pen) -> Void) {
    try? flush()
    clearProgress()
    var style = Style()
    style.usesColor = usesColor(on: environment.errors)
    let pen = Pen(to: ByteBuffer(), style: style)
    write(pen)
    try? environment.errors.write(pen.output.bytes)
  }

  func warn(_ problem: LogProblem) {
    diagnose { $0.write(problem, as: .warning) }
  }

  func report(_ error: any Error) {
    diagnose { pen in
      pen.write(error, program: environment.programName)
      guard let usage = (error as? UsageError)?.usage else { return }
      pen.output.append(verbatim: usage)
    }
  }

  /// Shows how a long run is going, on a terminal, a few times a second.
  func showProgress(_ text: @autoclosure () -> String) {
    guard showsProgress, Stopwatch.now >= nextProgressTime else { return }
    writeStatusLine(text().escaped(.terminal))
    isProgressShown = true
    nextProgressTime = Stopwatch.now + 100_000_000
  }

  func clearProgress() {
    nextProgressTime = Stopwatch.now + 400_000_000
    guard isProgressShown else { return }
    writeStatusLine("")
    isProgressShown = false
  }

  private func writeStatusLine(_ text: String) {
    try? environment.errors.write("\r\u{1B}[K\(text)")
  }
}

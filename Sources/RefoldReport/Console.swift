/// A command's two output streams: results, which are buffered, and diagnostics.
package final class Console {
  package struct Settings: Codable {
    package var style: Style = Style()
    package var colorsDiagnostics: Bool = false
    package var showsProgress: Bool = false

    package init() {}
  }

  private static let bufferSize: Int = 1 << 16

  package let output: ByteBuffer = ByteBuffer(capacity: 2 * bufferSize)
  package let results: File
  package let diagnostics: File
  package var settings: Settings = Settings()
  /// True once the reader of the results has gone, as `head` does. They are then dropped.
  package var isClosed: Bool { hasLostReader }
  /// Is told, at each flush, how many entries are out.
  package var didDeliver: (Int) -> Void = { _ in }

  /// Appends the entries that were begun elsewhere, and must come before anything else that is written.
  package var catchUp: (() throws -> Void)?
  /// Whether results wait in the buffer for more, so that nobody sees an entry come a little late.
  package var holdsResults: Bool { heldSize > 0 && entryCount >= entriesToDrop }

  private let isTerminal: Bool
  @exclusivity(unchecked) private var hasLostReader: Bool = false
  @exclusivity(unchecked) private var entryCount: Int = 0
  @exclusivity(unchecked) private var entriesToDrop: Int = 0
  /// How much output waits for more. On a terminal, and at first, none does, so that the steps
  /// before a slow one are seen.
  @exclusivity(unchecked) private var heldSize: Int = 0
  private var writtenSize: Int = 0
  /// Once results are lost, every later flush fails too, so the loss reaches the exit status.
  private var writeError: (any Error)?
  private var isProgressShown: Bool = false
  private var nextProgressTime: Int = Stopwatch.now + 400_000_000

  package init(results: File, diagnostics: File) {
    self.results = results
    self.isTerminal = results.isTerminal
    self.diagnostics = diagnostics
  }

  package var pen: Pen { Pen(to: output, style: settings.style) }
  package var json: JSONWriter { JSONWriter(to: output) }

  /// Drops the first entries, which an earlier try at the same job has delivered.
  package func resume(afterEntries count: Int) {
    entriesToDrop = count
  }

  /// Ends one entry of a stream of results, such as a step.
  package func endEntry() throws {
    entryCount &+= 1
    if entryCount <= entriesToDrop { return output.drain() }
    if output.count > heldSize { try deliver() }
  }

  /// Writes whole entries after any in the buffer. Call this only while it `holdsResults`.
  package func deliver(_ entries: Bytes, entryCount count: Int) throws {
    if output.count > 0 { try deliver() }
    entryCount += count
    try send(entries)
  }

  package func flush() throws {
    try catchUp?()
    try deliver()
  }

  private func deliver() throws {
    defer { output.drain() }
    try send(output.bytes)
  }

  private func send(_ bytes: Bytes) throws {
    if let writeError { throw writeError }
    didDeliver(max(entryCount, entriesToDrop))
    guard !bytes.isEmpty, !isClosed else { return }
    if isTerminal { clearProgress() }
    writtenSize += bytes.count
    if writtenSize > Self.bufferSize, !isTerminal { heldSize = Self.bufferSize }
    do {
      try results.write(bytes)
    } catch let error as FileError where error.isBrokenPipe {
      hasLostReader = true
    } catch {
      writeError = error
      throw error
    }
  }

  /// Writes to standard error, after any results that came before.
  package func diagnose(_ write: (Pen) -> Void) {
    try? flush()
    clearProgress()
    var style = Style()
    style.usesColor = settings.colorsDiagnostics
    try? diagnostics.write(Pen.string(in: style, write))
  }

  /// Shows how a long run is going, on a terminal, a few times a second.
  package func showProgress(_ text: @autoclosure () -> String) {
    guard settings.showsProgress, Stopwatch.now >= nextProgressTime else { return }
    writeStatusLine(text().escaped(.terminal))
    isProgressShown = true
    nextProgressTime = Stopwatch.now + 100_000_000
  }

  /// - Parameter evenIfAnotherProcess: Also clears a line that this console does not know of.
  package func clearProgress(evenIfAnotherProcess: Bool = false) {
    nextProgressTime = Stopwatch.now + 400_000_000
    guard isProgressShown || (evenIfAnotherProcess && settings.showsProgress) else { return }
    writeStatusLine("")
    isProgressShown = false
  }

  private func writeStatusLine(_ text: String) {
    try? diagnostics.write("\r\u{1B}[K\(text)")
  }
}

import RefoldEngine
import Testing

/// All that reading a log gave.
struct Reading<Action> {
  var actions: [Action] = []
  var lines: [Int] = []
  /// In seconds since 2001.
  var times: [Double?] = []
  var warnings: [String] = []
  var error: String?
}

func read<Action>(
  _ bytes: some Sequence<UInt8>, as _: Action.Type, batchSize: Int = 1 << 16,
  largestRead: Int = .max,
  skippingBad: Bool = false, renames: [String: String] = [:], ignoringConformance: Bool = false
) -> Reading<Action> {
  var reading = Reading<Action>()
  var options = LogReader.Options()
  options.skipsBadRecords = skippingBad
  options.warn = { reading.warnings.append("\($0.location): \($0.cause)") }
  var format = ActionFormat(for: Action.self)
  if ignoringConformance { format = format.ignoringConformance }
  format.vocabulary.renames = renames
  let scanner = RecordScanner(
    Trickle(MemorySource(Array(bytes)), largestRead: largestRead), fileName: "log",
    batchSize: batchSize)
  do {
    let header = try scanner.opening()
    let reader = LogReader(
      scanner,
      format: format.adapted(to: header),
      options: options)
    while let event = try reader.next() {
      guard case .action(let action) = event else { continue }
      let record = reader.latest
      reading.actions.append(action.load(as: Action.self))
      reading.times.append(record.envelope.time?.sinceReferenceDate)
      reading.lines.append(record.line)
    }
  } catch {
    reading.error = "\(error)"
  }
  return reading
}

/// Reads records as a log that was written by fields.
func readByFields<Action>(_ records: String..., as type: Action.Type) -> Reading<Action> {
  let lines = records.map { #"{"action":\#($0)}"# }
  return read(
    ([#"{"refold":2,"actions":"fields"}"#] + lines).joined(separator: "\n").utf8, as: type)
}

/// What a recorder writes of an action with no conformance.
func recorded<Action>(_ action: Action, byMirrorAlone: Bool = false) -> RecordedForm {
  var options = LayoutOptions(for: .recordingAction)
  options.usesMirrorAlone = byMirrorAlone
  return RecordedForm(of: action, as: .of(Action.self, options))
}

/// Reads by the type's conformance, and expects the same of reading by its layout.
func readBothWays<Action: Decodable & Equatable>(
  _ bytes: some Sequence<UInt8>, as type: Action.Type, renames: [String: String] = [:],
  sourceLocation: SourceLocation = #_sourceLocation
) -> Reading<Action> {
  let decoded = read(bytes, as: type, renames: renames)
  let built = read(bytes, as: type, renames: renames, ignoringConformance: true)
  #expect(built.actions == decoded.actions, sourceLocation: sourceLocation)
  #expect(built.error == decoded.error, sourceLocation: sourceLocation)
  #expect(built.warnings == decoded.warnings, sourceLocation: sourceLocation)
  return decoded
}

/// Gives no more than so many bytes at a time, as a pipe may.
private final class Trickle: ByteSource {
  private let source: any ByteSource
  private let largestRead: Int

  init(_ source: any ByteSource, largestRead: Int) {
    self.source = source
    self.largestRead = largestRead
  }

  func read(into buffer: ByteBuffer, upTo count: Int) throws -> Int {
    try source.read(into: buffer, upTo: min(count, largestRead))
  }
}

import RefoldEngine

/// All that reading a log gave.
struct Reading<Action> {
  var actions: [Action] = []
  var lines: [Int] = []
  var warnings: [String] = []
  var error: String?
}

func read<Action: Decodable>(
  _ bytes: some Sequence<UInt8>, as _: Action.Type, batchSize: Int = 1 << 16,
  largestRead: Int = .max,
  skippingBad: Bool = false, renames: [String: String] = [:]
) -> Reading<Action> {
  var reading = Reading<Action>()
  var options = LogReader.Options()
  options.skipsBadRecords = skippingBad
  options.warn = { reading.warnings.append("\($0.location): \($0.cause)") }
  var format = ActionFormat(decoding: Action.self, isSendable: true)
  format.vocabulary.renames = renames
  let scanner = RecordScanner(
    MemorySource(Array(bytes), largestRead: largestRead), fileName: "log", batchSize: batchSize)
  do {
    _ = try scanner.header()
    let reader = LogReader(
      scanner,
      format: format,
      options: options)
    while let event = try reader.next() {
      guard case .action(let action, let record) = event else { continue }
      reading.actions.append(action.load(as: Action.self))
      reading.lines.append(record.line)
    }
  } catch {
    reading.error = "\(error)"
  }
  return reading
}

/// Writes the entry of each of a log's actions to a file, without running the reducer.
struct IndexJob: Job {
  let log: LogReference
  let index: SharedInput

  /// Returns how many actions there are.
  func run(in context: JobContext) throws -> Int {
    let log = try Log(log, in: context)
    context.breadcrumb.fileName = log.name
    let (reader, entries, file) = (log.makeReader(), ByteBuffer(), context[index].stored)
    var (count, stamp) = (0, Stamp())
    while let event = try reader.next() {
      guard event.isStep else { continue }
      count += 1
      stamp.advance(to: reader.latest, number: count)
      entries.append(bitsOf: Script.Entry(reader.latest, stamp: stamp))
      guard entries.count >= 1 << 16 else { continue }
      try file.write(entries.bytes)
      entries.drain()
    }
    try file.write(entries.bytes)
    return count
  }
}

/// Checks that some typed JSON is one action.
struct AdditionJob: Job {
  /// Seeds for added actions start here, above any step's number.
  private static let firstSeed: Int = 1 << 52

  let log: LogReference
  let json: String
  /// The stamp of the action that it is to follow.
  let previous: Stamp
  /// Tells it from other additions.
  let serial: Int

  func run(in context: JobContext) throws -> Script.Addition {
    let name = "action"
    context.breadcrumb.fileName = name
    let document = try JSONDocument(json, fileName: name)
    var options = LogReader.Options()
    options.startsMidway = true
    options.isExcerpt = true
    options.warn = context.warn
    let scanner = RecordScanner(MemorySource(Array(json.utf8)), fileName: name)
    let log = try Log(log, in: context)
    _ = try log.feature
    let reader = LogReader(scanner, format: log.format, options: options)
    guard case .action = try reader.next(), document.value.elements == nil else {
      guard let type = reader.omissions.skippedCounts.keys.first else {
        throw RefoldError(.notOneAction)
      }
      throw RefoldError(
        .other("the feature's decode skips a record of type '\(type)', so it is no action"))
    }
    var (stamp, record) = (previous, reader.latest)
    record.line = 0
    stamp.advance(to: record, number: Self.firstSeed + serial)
    return Script.Addition(json: document.compact, entry: Script.Entry(record, stamp: stamp))
  }
}

extension JobRunner {
  /// All the actions of a log, ready to be edited.
  package func script(of log: LogReference, isQuiet: Bool = false) throws -> Script {
    let index = context.share(try Input(.temporary()))
    let count = try run(IndexJob(log: log, index: index), JobOptions(isQuiet: isQuiet))
    return Script(index: index, pieces: [.recorded(0..<count)])
  }

  /// The script with one more action, which is typed as JSON.
  package func sending(
    _ json: String, afterStep step: Int, of script: Script, in log: LogReference, serial: Int
  ) throws -> Script {
    var cursor = ScriptCursor(script, after: max(0, step - 1), in: context)
    let previous = step > 0 ? try cursor.next()?.entry.stamp : nil
    let job = AdditionJob(log: log, json: json, previous: previous ?? Stamp(), serial: serial)
    return script.inserting(try run(job, JobOptions(reusesProcess: true)), afterStep: step)
  }
}

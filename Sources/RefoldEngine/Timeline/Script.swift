/// A list of a log's actions, by their places in its file, that can be cut and added to.
package struct Script {
  package struct Entry {
    fileprivate enum Bytes {
      case inFile(offset: Int, length: Int32)
      case added(index: Int)
    }

    fileprivate let bytes: Bytes
    fileprivate let isNumbered: Bool
    /// 0 for an action that was added.
    package let line: Int
    package let time: Timestamp?
  }

  package let log: Log
  package var entries: [Entry] = []
  private var added: [[UInt8]] = []

  /// Reads the log's first `limit` actions, without running the reducer.
  package init(of log: Log, limit: Int = .max) throws {
    self.log = log
    let reader = log.makeReader()
    while entries.count < limit, let event = try reader.next() {
      guard case .action(_, let record) = event else { continue }
      entries.append(
        Entry(
          bytes: .inFile(offset: record.offset, length: Int32(record.length)),
          isNumbered: record.sequenceNumber != nil, line: record.line, time: record.time))
    }
  }

  /// An entry for one action, which is checked to decode but is not yet in the list.
  package mutating func makeEntry(json: String) throws -> Entry {
    let bytes = Array(json.utf8)
    var options = LogReader.Options()
    options.startsMidway = true
    options.warn = log.options.warn
    let document = try JSONDocument(bytes, fileName: "action")
    let scanner = RecordScanner(MemorySource(bytes), fileName: "action")
    let reader = LogReader(scanner, format: log.feature.format, options: options)
    guard case .action(_, let record) = try reader.next(), document.value.elements == nil else {
      throw RefoldError(.notOneAction)
    }
    added.append(Array(document.compact.utf8))
    return Entry(
      bytes: .added(index: added.count - 1), isNumbered: record.sequenceNumber != nil,
      line: 0,
      time: record.time)
  }

  /// A reader of the actions that follow step `number`.
  func reader(after number: Int) -> LogReader {
    var options = LogReader.Options()
    options.isExcerpt = true
    options.usesThreads = false
    let scanner = RecordScanner(source(from: number), fileName: log.name, batchSize: 1 << 14)
    return LogReader(scanner, format: log.feature.format, options: options)
  }

  /// Writes a log for a program to read, with `Log.Options.isExcerpt`: records are copied as they are.
  package func writeExcerpt(to file: File) throws {
    try (log.headerLine() + source(from: 0).readAll()).borrowing(file.write)
  }

  /// A valid log of these actions: the header kept, one record a line, `seq` renumbered.
  package func logBytes() throws -> [UInt8] {
    var bytes = try log.headerLine()
    let source = source(from: 0)
    var number = 0
    for entry in entries {
      let record = try JSONDocument(
        Array(source.bytes(of: entry)), fileName: log.name, line: entry.line)
      if entry.isNumbered { number += 1 }
      bytes +=
        JSONWriter.string { json in
          guard entry.isNumbered else { return json.write(record.root) }
          json.object {
            for key in record.root.children {
              let member = json[escaped: key.content]
              if key.spells("seq") { member.write(number) } else { member.write(key.value) }
            }
          }
        }.utf8
      bytes.append(0x0A)
    }
    return bytes
  }

  private func source(from index: Int) -> Source {
    Source(input: log.input, entries: entries[index...], added: added)
  }

  /// The entries' records, a line each.
  private final class Source: ByteSource {
    private let input: Input
    private let added: [[UInt8]]
    @exclusivity(unchecked) private var entries: ArraySlice<Entry>
    @exclusivity(unchecked) private var window: [UInt8] = []
    @exclusivity(unchecked) private var windowOffset: Int = 0

    init(input: Input, entries: ArraySlice<Entry>, added: [[UInt8]]) {
      self.input = input
      self.entries = entries
      self.added = added
    }

    func read(into buffer: ByteBuffer, upTo count: Int) throws -> Int {
      let start = buffer.count
      while buffer.count - start < count, let entry = entries.popFirst() {
        buffer.append(contentsOf: Array(try bytes(of: entry)) + [0x0A])
      }
      return buffer.count - start
    }

    func bytes(of entry: Entry) throws -> ArraySlice<UInt8> {
      switch entry.bytes {
      case .added(let index):
        return added[index][...]
      case .inFile(let offset, let length):
        if offset < windowOffset || offset + Int(length) > windowOffset + window.count {
          try moveWindow(to: offset, covering: Int(length))
        }
        return window[(offset - windowOffset)...].prefix(Int(length))
      }
    }

    private func moveWindow(to offset: Int, covering length: Int) throws {
      let buffer = ByteBuffer()
      _ = try input.read(into: buffer, upTo: max(length, 1 << 16), at: offset)
      window = buffer.array
      windowOffset = offset
      guard window.count >= length else {
        throw LogProblem(.unreadable("the file has changed since it was opened"), file: input.name)
      }
    }
  }
}

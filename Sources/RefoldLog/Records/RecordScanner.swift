/// Cuts a stream into records and tokenizes them, a batch at a time. It knows no action types.
package final class RecordScanner {
  package let fileName: String
  let source: any ByteSource
  private let batchSize: Int
  private let hasColumns: Bool
  /// Bytes that were read and belong to the next batch, and where in the file they begin.
  private var carried: [UInt8] = []
  private var offset: Int = 0
  private var column: Int = 1
  @exclusivity(unchecked) private var line: Int = 1
  @exclusivity(unchecked) private var isInArray: Bool = false
  /// True after damage, until a line looks like the start of a record.
  @exclusivity(unchecked) private var isRecovering: Bool = false
  private var isAtEnd: Bool = false
  private var isFinished: Bool = false
  /// The batch that was read to find the header.
  private var peeked: RecordBatch?

  /// - Parameter hasColumns: False where the source has only its lines in common with the file.
  package init(
    _ source: any ByteSource, fileName: String, batchSize: Int = 1 << 15, hasColumns: Bool = true
  ) {
    self.hasColumns = hasColumns
    self.source = source
    self.fileName = fileName
    self.batchSize = batchSize
  }

  /// Call this before any record is read.
  package func opening() throws -> LogOpening? {
    peeked = peeked ?? nextBatch(reusing: nil)
    return try peeked.flatMap(LogOpening.init)
  }

  /// Whether the first record looks like a Redux DevTools export. Call `opening()` first.
  package var mayBeExport: Bool { peeked?.wholeRecord(at: 0).map(DevToolsExport.isLike) == true }

  /// Returns as soon as it has a whole record, so that a live log is followed closely.
  func nextBatch(reusing spare: RecordBatch?) -> RecordBatch? {
    if let batch = peeked.take() { return batch }
    if isFinished { return nil }
    let batch = spare ?? RecordBatch(fileName: fileName)
    batch.removeRecords()
    batch.text.hasColumns = hasColumns
    while batch.records.count == 0, !isFinished {
      batch.fileOffset = offset
      batch.text.firstColumn = column
      batch.text.replaceContents(with: carried)
      do {
        try fill(batch.text)
      } catch {
        let cause = (error as? FileError)?.cause ?? "\(error)"
        stop(batch, LogProblem(.unreadable(cause), file: fileName))
        break
      }
      let used = scan(batch)
      isFinished = isFinished || isAtEnd
      if isFinished { break }
      offset += used
      column = batch.text.column(at: used)
      carried = Array(batch.text.contents.part(used...))
    }
    return batch
  }

  /// A record that did not fit is scanned again from its start, so the text at least doubles.
  private func fill(_ text: JSONTape) throws {
    let carriedCount = text.buffer.count
    let goal = max(carriedCount + batchSize, min(2 * carriedCount, LogFormat.largestRecord + 1))
    repeat {
      isAtEnd = try source.read(into: text.buffer, upTo: goal - text.buffer.count) == 0
    } while !isAtEnd && text.buffer.count < goal && carriedCount > batchSize && source.hasMoreSoon
  }

  /// Returns how many bytes are done with.
  private func scan(_ batch: RecordBatch) -> Int {
    let text = batch.text
    let count = text.buffer.count
    var tokenizer = Tokenizer(reading: text.buffer.zeroTerminated())
    while !isFinished {
      if isRecovering, !skipDamage(&tokenizer, in: text.contents) { break }
      let gap = tokenizer
      tokenizer.skipFiller()
      if tokenizer.position == count {
        if !isAtEnd {
          // A comment that runs to the end of what was read may go on in the next read.
          let lineEnd = text.contents[gap.position...].lastIndex(of: 0x0A)
          tokenizer.position = lineEnd.map { $0 + 1 } ?? gap.position
        }
        if count - tokenizer.position > LogFormat.largestRecord { stopAtLargeRecord(batch) }
        break
      }
      if tokenizer.byte == UInt8(ascii: "["), !isInArray {
        var inside = tokenizer
        inside.position += 1
        inside.skipBlanks()
        if inside.position == count, !isAtEnd, count <= LogFormat.largestRecord { break }
        // Anything else after the bracket makes it a console's prefix.
        isInArray = "{\"]\0".utf8.contains(inside.byte)
        if isInArray {
          tokenizer = inside
          continue
        }
      }
      if skipArrayPunctuation(&tokenizer) { continue }

      let start = tokenizer
      let tapeIndex: Int
      do throws(Tokenizer.Failure) {
        guard tokenizer.byte == UInt8(ascii: "{") || tokenizer.byte == UInt8(ascii: "\"") else {
          throw Tokenizer.Failure(fault: .expectedRecord, offset: tokenizer.position)
        }
        tapeIndex = try text.readValue(with: &tokenizer)
      } catch {
        tokenizer = start
        guard handle(error, from: &tokenizer, in: batch) else { break }
        continue
      }
      let length = tokenizer.position - start.position
      let recordLine = line + start.lineCount
      if length > LogFormat.largestRecord {
        stopAtLargeRecord(batch, after: start.lineCount)
      } else if let offset = tokenizer.duplicateKey.take() {
        let failure = Tokenizer.Failure(fault: .duplicateKey, offset: offset)
        batch.append(text.problem(failure, from: start.position, line: recordLine), as: .error)
      } else {
        batch.records.append(
          Record(
            kind: .raw, line: recordLine, offset: batch.fileOffset + start.position, length: length,
            tapeIndex: tapeIndex))
      }
    }
    line += tokenizer.lineCount
    if isAtEnd, isInArray, !isFinished {
      batch.append(LogProblem(.cutOff, file: fileName, line: line), as: .warning)
    }
    return tokenizer.position
  }

  private func skipArrayPunctuation(_ tokenizer: inout Tokenizer) -> Bool {
    switch tokenizer.byte {
    case UInt8(ascii: ","): break
    case UInt8(ascii: "]") where isInArray: isInArray = false
    default: return false
    }
    tokenizer.position += 1
    return true
  }

  /// Deals with a record, at the tokenizer's position, that is not valid JSON.
  /// Returns false if there is nothing more to scan until more has been read.
  private func handle(
    _ failure: Tokenizer.Failure, from tokenizer: inout Tokenizer, in batch: RecordBatch
  ) -> Bool {
    let text = batch.text.contents
    let start = tokenizer.position
    let recordLine = line + tokenizer.lineCount
    if text.count - start > LogFormat.largestRecord, failure.offset == text.count {
      stopAtLargeRecord(batch, after: tokenizer.lineCount)
      return false
    }
    // A crash can leave zero bytes behind the last that it wrote; an editor, a line end.
    let rest = text[failure.offset...]
    let isAtEdge = rest.allSatisfy { $0 <= 0x20 } || Tokenizer.byteOrderMark.starts(with: rest)
    let isLineComplete = rest.count > 100 || rest.contains(0x0A)
    if !isAtEnd, isAtEdge || !isLineComplete, rest.count <= LogFormat.largestRecord { return false }

    // A record that breaks off swallows the next ones, or fails at their first byte.
    let successor = (start..<(rest.firstIndex { $0 > 0x20 } ?? text.count)).first {
      text[$0] == 0x0A && text[($0 + 1)...].first == UInt8(ascii: "{")
    }
    let lineEnd = text.part(start...).firstIndex(ofByte: 0x0A).map { start + $0 } ?? text.count
    let cutMark = text[start..<lineEnd].suffix(8).firstRange(of: "<…>".utf8)?.lowerBound
    if isAtEdge, successor == nil, cutMark == nil {
      let problem = batch.text.problem(.cutOff, at: start, in: start..<text.count, line: recordLine)
      batch.append(problem, as: .warning)
      isFinished = true
      return false
    }
    var problem = batch.text.problem(failure, from: start, line: recordLine)
    if let successor, case let end = text[successor - 1] == 0x0D ? successor - 1 : successor,
      !text[start..<end].contains(0x0A)
    {
      problem = batch.text.problem(.unfinishedRecord, at: end, in: start..<end, line: recordLine)
    }
    if let cutMark {
      problem = batch.text.problem(
        .syntax(.shortened), at: cutMark, in: start..<lineEnd, line: recordLine)
    }
    // Inside an array or an archive, nothing shows where the next record starts.
    if isInArray || problem.fault.isArchive {
      stop(batch, problem)
    } else {
      batch.append(problem, as: .error)
    }
    isRecovering = true
    return true
  }

  /// Moves to the next line that could start a record; false if there is none yet.
  private func skipDamage(_ tokenizer: inout Tokenizer, in text: Bytes) -> Bool {
    while tokenizer.position < text.count {
      if tokenizer.byte == 0x0A {
        if tokenizer.position + 1 == text.count { return false }
        tokenizer.lineCount += 1
        let next = text[tokenizer.position + 1]
        isRecovering = next <= 0x20 || next == UInt8(ascii: "}") || next == UInt8(ascii: "]")
      }
      tokenizer.position += 1
      if !isRecovering { return true }
    }
    return false
  }

  private func stopAtLargeRecord(_ batch: RecordBatch, after lineCount: Int = 0) {
    stop(batch, LogProblem(.tooLarge, file: fileName, line: line + lineCount, column: 1))
  }

  private func stop(_ batch: RecordBatch, _ problem: LogProblem) {
    batch.append(problem, as: .fatalError)
    isFinished = true
  }
}

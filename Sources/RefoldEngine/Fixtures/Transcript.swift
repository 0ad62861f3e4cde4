/// What one replay of a fixture did, in the format of an expectation.
package struct Transcript {
  /// What the bytes do not say.
  package struct Notes: Codable {
    /// Why the log could not be replayed to its end.
    package var error: Remark?
    package var warnings: [Remark] = []
    package var isCutOff: Bool = false
    /// What the runtime printed, if the reducer trapped.
    package var crashMessage: String?

    package init() {}
  }

  /// A problem, worded so that it can pass between processes.
  package struct Remark: Codable, Equatable {
    package var line: Int?
    package var column: Int?
    package var cause: String

    package init(_ error: any Error) {
      let problem = error as? LogProblem
      line = problem?.line
      column = problem?.column
      cause = problem?.cause ?? (error as? FileError)?.cause ?? "\(error)"
    }

    package func problem(in file: String) -> LogProblem {
      LogProblem(.unreadable(cause), file: file, line: line, column: column)
    }
  }

  static let version: Int = 1
  static let versionKey: String = "refold-expected"

  package let bytes: [UInt8]
  package let notes: Notes

  package init(bytes: [UInt8], notes: Notes) {
    self.bytes = bytes
    self.notes = notes
  }

  /// Replays a fixture into `output`, where a crash handler can find what there is so far.
  package static func write(
    ofLogAt path: String, features: [AnyFeature], feature: String?, to output: ByteBuffer,
    writerIsReady: (StepJSONWriter) -> Void = { _ in }
  ) -> Notes {
    var notes = Notes()
    var options = Log.Options()
    options.feature = feature
    options.warn = { notes.warnings.append(Remark($0)) }
    do {
      let log = try Log(Input(File(path)), features: features, options: options)
      output.append(verbatim: "{\"\(versionKey)\":\(version),\"feature\":")
      output.append(quoted: log.feature.name, escaping: .json)
      output.append("}\n")
      let fold = try log.fold(Fold.Options(.changes))
      let writer = StepJSONWriter(to: output, of: log.feature, lines: false, timings: false)
      writerIsReady(writer)
      writer.write(state: fold.step.diff.after, atStep: 0, violations: fold.step.violations)
      while let event = try fold.next() {
        switch event {
        case .step: writer.write(fold.step)
        case .divergence(let divergence): writer.write(divergence, afterStep: fold.step.number)
        }
      }
      notes.isCutOff = fold.reader.omissions.cutOffLine != nil
    } catch {
      notes.error = Remark(error)
    }
    return notes
  }

  var featureName: String? {
    let line = Array(bytes.prefix { $0 != 0x0A })
    return (try? JSONDocument(line, fileName: ""))?.value["feature"]?.string
  }

  /// Found by their fixed place in each line, since a passing fixture is otherwise never parsed.
  var actionNames: Set<String> {
    let marker = Array(",\"action\":\"".utf8)
    var names: [ArraySlice<UInt8>] = []
    var rest = bytes[...]
    while let end = rest.firstLineEnd {
      let field = rest[..<end].drop { $0 != UInt8(ascii: ",") }
      rest = rest[(end + 1)...]
      guard field.starts(with: marker) else { continue }
      let name = field.dropFirst(marker.count).prefix { $0 != UInt8(ascii: "\"") }
      if !names.contains(name) { names.append(name) }
    }
    return Set(names.map { String(decoding: $0, as: UTF8.self) })
  }
}

extension ArraySlice<UInt8> {
  var firstLineEnd: Int? {
    withUnsafeBufferPointer { Bytes($0).firstLineEnd }.map { startIndex + $0 }
  }
}

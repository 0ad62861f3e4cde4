/// What one replay of a fixture did.
struct Transcript: Codable {
  /// In the format of an expectation; `nil` if it is, to the byte, what the job was to compare it with.
  var text: String?
  let featureName: String
  let actionNames: Set<String>
  let verdict: Verdict
  let warnings: [LogProblem]
}

/// Replays one fixture.
struct TranscriptJob: Job {
  enum Baseline: Codable {
    case file(String)
    case text(String)
  }

  let log: LogReference
  /// What the transcript is likely to be, so that it need not be sent back.
  let baseline: Baseline

  func run(in context: JobContext) throws -> Transcript {
    let log = try Log(log, in: context)
    var warnings: [LogProblem] = []
    log.warn = { warnings.append($0) }
    // A check compares whole transcripts, so it needs no other witness.
    let options = Pass.Options(.changes)
    let pass = Pass(over: try Rerun(of: LogSource(log, options), in: log, options), options)
    let steps = ByteBuffer()
    let writer = StepWriter(forExpectationIn: steps)
    var names: Set<Name> = []
    try pass.forEachStep { step in
      writer.write(step)
      if let name = step.action?.name { names.insert(name) }
    }
    let verdict = try pass.finish()
    let text = header(of: try log.feature, verdict: verdict) + steps.string
    return Transcript(
      text: matchesBaseline(text) ? nil : text, featureName: log.featureName,
      actionNames: Set(names.map(\.string)), verdict: verdict, warnings: warnings)
  }

  private func header(of feature: AnyFeature, verdict: Verdict) -> String {
    JSONWriter.string { json in
      json.record {
        json[text: LogFormat.expectationKey].write(LogFormat.expectationVersion)
        json["feature"].write(feature.name)
        for case .skipped(let counts) in verdict.caveats {
          json["skipped"].array(of: counts.keys.sorted()) { json.write($0) }
        }
      }
    }
  }

  private func matchesBaseline(_ text: String) -> Bool {
    let expected =
      switch baseline {
      case .file(let path): try? File.contents(of: path)
      case .text(let expected): Array(expected.utf8)
      }
    return expected?.borrowing { old in text.borrowingBytes(old.order) } == 0
  }
}

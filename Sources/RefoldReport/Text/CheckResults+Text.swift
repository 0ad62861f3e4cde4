extension CheckResults {
  /// Fixtures that fail exactly alike are shown in full only this often.
  private static let mostAlike: Int = 3

  /// - Parameter command: How to run this check again, without paths.
  package func write(with pen: Pen, command: String) {
    writeWarnings(with: pen)
    var alike: [[String]: Int] = [:]
    for result in results {
      if case .updated = result.outcome {
        pen.line("updated " + result.expectationPath, in: .yellow)
      }
      guard result.isFailure else { continue }
      if let labels = result.labels {
        alike[labels, default: 0] += 1
        if alike[labels, default: 0] > Self.mostAlike { continue }
      }
      write(result, with: pen, command: command)
    }
    for (labels, count) in alike.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) })
    where count > Self.mostAlike {
      pen.line(
        "… and \(grouped(count - Self.mostAlike)) more with just this: "
          + labels.joined(separator: ", "))
      pen.line()
    }
    writeSummary(with: pen, command: command)
  }

  /// Every warning and caveat, with like ones together.
  private func writeWarnings(with pen: Pen) {
    let warnings = results.flatMap(\.remarks) + uncheckedWarnings
    var counts = Dictionary(grouping: warnings, by: \.cause).mapValues(\.count)
    for warning in warnings {
      guard let count = counts.removeValue(forKey: warning.cause) else { continue }
      pen.write(warning, as: .warning)
      if count > 1 {
        pen.line("  and the same in \(counted(count - 1, "other place"))", in: .faint)
      }
    }
  }

  package var uncheckedWarnings: [LogProblem] {
    uncheckedPaths.map {
      LogProblem(
        .unreadable("not checked: if it is a log, end its name in .ndjson or .jsonl"), file: $0)
    }
  }

  private func write(_ result: FixtureResult, with pen: Pen, command: String) {
    pen.write("✗ " + result.path, in: .red)
    pen.line(": " + result.headline)
    let details = result.details
    let shown = details.prefix(pen.style.isFull ? .max : 12)
    for detail in shown { pen.line("    " + detail) }
    if shown.count < details.count {
      pen.line("    … \(details.count - shown.count) more; --full shows them")
    }
    if let options = result.acceptingOptions {
      pen.line("    to accept: \(command) \(options) \(shellWord(result.path))", in: .faint)
    }
    pen.line()
  }

  private func writeSummary(with pen: Pen, command: String) {
    var groups: [String: [FixtureResult]] = [:]
    for result in results {
      guard case .mismatch = result.outcome else { continue }
      for label in result.labels ?? [] { groups[label, default: []].append(result) }
    }
    if !groups.isEmpty {
      pen.line("Mismatches by path:", in: .bold)
      for (label, members) in groups.sorted(by: {
        ($1.value.count, $0.key) < ($0.value.count, $1.key)
      }) {
        let paths =
          members.count <= Self.mostAlike ? ": " + members.map(\.path).joined(separator: ", ") : ""
        pen.line("  \(label) in \(grouped(members.count))\(paths)")
      }
      if groups.count > 1 {
        pen.line(
          "  to accept one path and nothing else: \(command) --update --only PATH", in: .faint)
      }
      pen.line()
    }
    for (feature, actions) in unsentActions {
      pen.line("No \(feature) fixture sends: " + actions.joined(separator: ", "), in: .faint)
    }
    let failed = results.count(where: \.isFailure)
    let updated = results.count { if case .updated = $0.outcome { true } else { false } }
    let counts = [
      "\(grouped(results.count - failed - updated)) passed",
      updated > 0 ? "\(grouped(updated)) updated" : nil,
      "\(grouped(failed)) failed",
    ]
    pen.line(
      counted(results.count, "fixture") + ": " + counts.compactMap { $0 }.joined(separator: ", "),
      in: failed > 0 ? .red : .green)
  }
}

extension FixtureResult {
  /// What fixtures that fail alike have in common.
  fileprivate var labels: [String]? {
    switch outcome {
    case .mismatch(let mismatch): mismatch.differences.map(\.subject.label).sorted()
    case .missingExpectation(let mismatch):
      ["no expectation"] + mismatch.differences.map(\.subject.label).sorted()
    default: nil
    }
  }
}

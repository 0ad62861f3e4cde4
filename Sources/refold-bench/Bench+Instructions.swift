import RefoldCLI

/// Instruction counts, which unlike times are steady on a busy machine.
extension Bench {
  /// Two lengths of log are counted and subtracted, which leaves out the cost of starting.
  func instructions() throws {
    let (short, long) = (10_000, 40_000)
    let jobs = [
      ["replay"], ["replay", "--format", "json"], ["bisect", "--invariant", "canSubmit"],
    ]
    let twin = ["--feature", codableTransferFeature.erased.name]
    let rows = try (jobs + [["bisect"], ["replay"] + twin, ["bisect"] + twin]).map { job in
      try [job.joined(separator: " ")]
        + [Shape.codable, .recorded].map { shape in
          let counts = try [short, long].map {
            try instructionCount(of: job + [log(.transfer, $0, shape: shape)])
          }
          return grouped((counts[1] - counts[0]) / (long - short))
        }
    }
    table("Instructions per action", [["", "codable", "recorded"]] + rows)
  }

  /// Of all threads and child processes together, by valgrind's callgrind.
  private func instructionCount(of arguments: [String]) throws -> Int {
    let reports = folder + "/" + UUID().uuidString
    try FileManager.default.createDirectory(atPath: reports, withIntermediateDirectories: true)
    let options = [
      "--tool=callgrind", "--trace-children=yes", "--callgrind-out-file=\(reports)/%p",
    ]
    _ = try program("valgrind", options + [CommandLine.arguments[0]] + arguments, runs: 1)
    return try FileManager.default.contentsOfDirectory(atPath: reports).reduce(0) { sum, name in
      let report = try String(contentsOfFile: reports + "/" + name, encoding: .utf8)
      let label = "summary: "
      guard let line = report.split(separator: "\n").first(where: { $0.hasPrefix(label) }),
        let count = Int(line.dropFirst(label.count))
      else { throw RefoldError(.other("callgrind wrote no summary")) }
      return sum + count
    }
  }
}

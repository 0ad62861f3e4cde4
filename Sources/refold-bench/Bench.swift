import RefoldCLI
import RefoldEngine
import RefoldReflection

/// Makes logs, times programs and closures, and prints tables.
@MainActor
final class Bench {
  static let toolVariable: String = "REFOLD_BENCH_AS_TOOL"

  struct Run {
    var nanoseconds: Int
    var mebibytes: Int
  }

  let seed: UInt64
  let folder: String =
    FileManager.default.temporaryDirectory.path + "/refold-bench-" + UUID().uuidString

  init(seed: UInt64) throws {
    self.seed = seed
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  }

  func cleanUp() {
    try? FileManager.default.removeItem(atPath: folder)
  }

  /// The path of a generated log, which is written on first use.
  func log(
    _ workload: Workload = .transfer, _ count: Int, shape: Shape = .codable,
    named name: String? = nil
  ) throws -> String {
    let path = "\(folder)/\(name ?? "\(workload)-\(shape)-\(count)").ndjson"
    guard !File.exists(path) else { return path }
    let file = try File(path, for: .creating(permissions: 0o600))
    var session = Session(
      workload, seed: seed &+ UInt64(name?.utf8.reduce(0) { $0 &* 31 &+ UInt32($1) } ?? 0))
    var text = shape.opening(feature: workload.feature)
    for number in 1...count {
      text += shape.record(session.next(remaining: count - number), number: number)
      guard text.utf8.count > 1 << 16 || number == count else { continue }
      if number == count { text += shape.closing }
      try file.write(text)
      text = ""
    }
    return path
  }

  /// The median of several runs of a command, with its output thrown away.
  func tool(_ arguments: [String], pipingIn piped: String? = nil, runs: Int = 3, status: Int32 = 0)
    throws -> Run
  {
    let tool = CommandLine.arguments[0]
    guard let piped else { return try program(tool, arguments, runs: runs, status: status) }
    let script = "log=$1; shift; cat \"$log\" | \"$0\" \"$@\""
    return try program("sh", ["-c", script, tool, piped] + arguments, runs: runs, status: status)
  }

  func program(_ path: String, _ arguments: [String], runs: Int = 3, status expected: Int32 = 0)
    throws -> Run
  {
    let nothing = try File("/dev/null", for: .updating)
    let variables = ProcessInfo.processInfo.environment.merging([Self.toolVariable: "1"]) { $1 }
    var peak = 0
    let nanoseconds = try median(of: runs) {
      let child = try ChildProcess(
        path, arguments: arguments, variables: variables, files: [nothing, nothing, nothing])
      let ending = child.wait()
      guard ending == .exit(status: expected) else {
        throw RefoldError(.other("\(arguments) ended with \(ending)"))
      }
      peak = max(peak, child.peakMemory)
    }
    return Run(nanoseconds: nanoseconds, mebibytes: peak >> 20)
  }

  /// Runs both in turns, so that they meet the same load on the machine. The pair with the median ratio counts.
  func inTurns(_ arguments: [String], withNode script: [String]) throws -> (ours: Int, theirs: Int?)
  {
    let pairs = try (0..<7).map { _ in
      (
        ours: try tool(arguments, runs: 1).nanoseconds,
        theirs: try? program("node", script, runs: 1).nanoseconds
      )
    }
    return pairs.sorted {
      Double($0.theirs ?? 1) / Double($0.ours) < Double($1.theirs ?? 1) / Double($1.ours)
    }[3]
  }

  func median(of runs: Int, _ body: () throws -> Void) rethrows -> Int {
    let times = try (0..<runs).map { _ in
      let start = Stopwatch.now
      try body()
      return Stopwatch.now - start
    }
    return times.sorted()[runs / 2]
  }

  func ratio(_ a: Int, _ b: Int) -> String {
    "\((Double(a) / Double(b) * 100).rounded() / 100)x"
  }

  func table(_ title: String, _ rows: [[String]]) {
    print(
      Pen.string { pen in
        pen.line(title)
        pen.table(rows, numeric: 1..<9, indent: "  ")
      })
  }
}

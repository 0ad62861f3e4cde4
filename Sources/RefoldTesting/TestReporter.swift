// Apple's Command Line Tools have no XCTest, and may have no Swift Testing.
#if canImport(Testing)
  import Testing
#endif
#if canImport(XCTest)
  import XCTest
#endif

/// Fails whichever kind of test is running.
struct TestReporter {
  /// The caller's place, for failures that have no better one.
  let filePath: StaticString
  let line: UInt

  /// Prints what weakens a pass. Not every test framework has warnings of its own.
  func warn(of problems: [LogProblem]) {
    for problem in problems {
      print(Pen.string { $0.write(problem, as: .warning) }, terminator: "")
    }
  }

  func fail(_ error: any Error) {
    let message = Pen.string { $0.write(error, program: nil) }
    guard let problem = error as? LogProblem else {
      return fail(message, in: filePath.description, line: Int(line))
    }
    fail(message, in: problem.file, line: problem.line ?? 1)
  }

  func fail(_ message: String, in file: String, line fileLine: Int) {
    let fileLine = max(1, fileLine)
    #if canImport(Testing)
      if Test.current != nil {
        let name = file.split(separator: "/").last ?? "fixture"
        let location = SourceLocation(
          fileID: "Fixtures/\(name)", filePath: file, line: fileLine, column: 1)
        Issue.record(Comment(rawValue: message), sourceLocation: location)
        return
      }
    #endif
    // These two take only a literal for their file, so the fixture's place leads the message.
    let placed = "\(file):\(fileLine): \(message)"
    #if canImport(XCTest)
      XCTFail(placed, file: filePath, line: line)
    #else
      fatalError(placed, file: filePath, line: line)
    #endif
  }
}

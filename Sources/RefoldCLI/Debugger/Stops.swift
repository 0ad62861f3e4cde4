/// A breakpoint or a watch, which `continue` stops for.
struct Stop: Codable {
  enum Condition: Codable {
    case action(String)
    case expression(String)
    case change(StatePath)
  }

  let number: Int
  /// As it was typed.
  let text: String
  let condition: Condition

  var title: String {
    let kind = if case .change = condition { "Watch" } else { "Breakpoint" }
    return "\(kind) \(number): \(text)"
  }

  /// Whether a step meets it.
  func test(in log: Log) throws -> (Step) throws -> Bool {
    switch condition {
    case .action(let name):
      return { $0.action?.name.string.isAction(under: name) == true }
    case .expression(let source):
      return try Expression(condition: source, in: log).turnsTrue
    case .change(let path):
      let watcher = try PathWatcher(path, typedAs: text, in: log)
      return { !watcher.changes(in: $0).isEmpty }
    }
  }
}

/// Tells whether a breakpoint is at an action or an expression, and that it is a right one.
struct BreakpointJob: Job {
  let log: LogReference
  let text: String

  func run(in context: JobContext) throws -> Stop.Condition {
    let log = try Log(log, in: context)
    let isName = text.mayNameAction
    let objection = isName ? log.objection(toAction: text) : nil
    if isName, objection == nil { return .action(text) }
    do {
      _ = try Expression(condition: text, in: log)
      return .expression(text)
    } catch {
      guard let objection, !text.contains(".") else { throw error }
      throw UsageError(objection)
    }
  }
}

/// Checks a path, and makes its indices mean the elements that are there now.
struct PinJob: Job {
  let session: DebugSession
  let text: String

  func run(in context: JobContext) throws -> StatePath {
    let timeline = try session.timeline(in: context)
    let watcher = try PathWatcher(text, in: timeline.log)
    var path = StatePath()
    try timeline.forEachStep(in: session.position...session.position) {
      path = watcher.pinningElements(in: $0.diff.after)
    }
    return path
  }
}

extension Debugger {
  /// What may follow the start of a command line.
  func completions(of line: String) -> LineEditor.Completions {
    let typed = line.drop(while: \.isWhitespace)
    guard let gap = typed.firstIndex(where: \.isWhitespace) else {
      return .endings(
        DebuggerCommand.allCases.map(\.rawValue).endings(after: typed), thenSpace: true)
    }
    let argument = typed[gap...].drop(while: \.isWhitespace)
    var actions: [String] {
      (ActionCatalog(of: log).entries ?? []).map(\.name).endings(after: argument)
    }
    let endings: [String]
    switch try? DebuggerCommand(named: String(typed[..<gap])) {
    case .save: return .fileNames
    case .send: return .endings(actions, thenSpace: true)
    case .break: endings = actions + pathEndings(after: argument)
    case .print, .watch, .blame: endings = pathEndings(after: argument)
    case .goto, .diff, .list: endings = ["end"].endings(after: argument)
    default: endings = []
    }
    return .endings(Set(endings).sorted(), thenSpace: false)
  }

  private func pathEndings(after expression: Substring) -> [String] {
    let path = expression.lastPath
    let dot = path.lastIndex(of: ".")
    let job = PartNamesJob(session: session, parent: dot.map { String(path[..<$0]) })
    return ((try? run(job)) ?? []).endings(after: dot.map { path[$0...].dropFirst() } ?? path)
  }
}

/// Lists the names that may follow a path and a dot, or begin a path.
struct PartNamesJob: Job {
  let session: DebugSession
  let parent: String?

  func run(in context: JobContext) throws -> [String] {
    let timeline = try session.timeline(in: context)
    var names: [String] = []
    try timeline.forEachStep(in: session.position...session.position) {
      names = try timeline.log.partNames(after: parent, in: $0.diff.after)
    }
    return names
  }
}

extension [String] {
  fileprivate func endings(after start: Substring) -> [String] {
    filter { $0.hasPrefix(start) }.map { String($0.dropFirst(start.count)).escaped(.terminal) }
  }
}

extension Substring {
  /// The path at the end of an expression: `rows[id: 2].ti` in `a && rows[id: 2].ti`.
  fileprivate var lastPath: Substring {
    var depth = 0
    let length = reversed().prefix { character in
      depth += character == "]" ? 1 : character == "[" ? -1 : 0
      return depth > 0
        || (depth == 0 && (character.isLetter || character.isNumber || "._$[?".contains(character)))
    }.count
    return suffix(length)
  }
}

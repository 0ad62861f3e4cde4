extension Input {
  /// One file of a joined session.
  package struct Part: Codable, Sendable {
    let path: String
    /// How many lines come before it.
    let lineOffset: Int
  }

  /// A session's files as one log.
  package convenience init(joining paths: [String], name: String) throws {
    guard paths.count > 1 else {
      try self.init(File(paths[0]))
      return
    }
    let (joined, buffer) = (try File.temporary(), ByteBuffer())
    var (parts, lineCount) = ([Part](), 0)
    for path in paths {
      parts.append(Part(path: path, lineOffset: lineCount))
      let file = try File(path)
      var endsInNewline = true
      while try file.read(into: buffer, upTo: 1 << 20) > 0 {
        lineCount += buffer.bytes.count { $0 == 0x0A }
        endsInNewline = buffer.bytes.last == 0x0A
        try joined.write(buffer.bytes)
        buffer.drain()
      }
      guard !endsInNewline else { continue }
      try joined.write("\n")
      lineCount += 1
    }
    self.init(name: name, stored: joined, pipe: nil, origin: 0, parts: parts)
  }

  /// A file, or the newest session of one of `features` in a folder.
  ///
  /// - Parameter note: Is told which session that is, if there was a choice or it has several parts.
  package convenience init(
    logAt path: String, of features: [String], note: (LogProblem) -> Void = { _ in }
  ) throws {
    guard FileStatus(of: path)?.isFolder == true else {
      try self.init(File(path))
      return
    }
    let sessions = try SessionFolder(path, preferring: features).sessions
    guard let newest = sessions.last else { throw SessionFolder.lackOfLogs(in: path) }
    try self.init(session: newest, among: sessions.count, in: path, note: note)
  }

  /// The newest of so many sessions in a folder.
  package convenience init(
    session paths: [String], among count: Int, in folder: String, note: (LogProblem) -> Void
  ) throws {
    let which = count > 1 ? "the newest of \(count) sessions" : "one session"
    let parts =
      paths.count > 1
      ? " and the \(paths.count - 1) after it, with lines counted through them all" : ""
    if count > 1 || paths.count > 1 {
      note(LogProblem(.unreadable("reading \(which): \(paths[0])\(parts)"), file: folder))
    }
    try self.init(joining: paths, name: folder)
  }

  /// The problem at its place in the file that holds it, where this input joins several.
  package func locating(_ problem: LogProblem) -> LogProblem {
    guard problem.file == name, let line = problem.line,
      let part = parts.last(where: { $0.lineOffset < line })
    else { return problem }
    return LogProblem(
      problem.fault, file: part.path, line: line - part.lineOffset, column: problem.column,
      excerpt: problem.excerpt)
  }
}

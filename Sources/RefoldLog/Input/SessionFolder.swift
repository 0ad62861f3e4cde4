/// Log files, by the sessions that they are parts of.
package struct SessionFolder {
  /// Each session's files in order, and the oldest session first.
  package let sessions: [[String]]
  /// Files in the folders that may be logs too, though their names do not say so.
  package private(set) var unreadPaths: [String] = []

  /// - Parameter features: Where some logs are of these features, those of others are left out.
  init(_ folder: String, preferring features: [String]) throws {
    let walk = FolderWalk(of: [folder], entersSubfolders: false)
    if let error = walk.errors.first { throw error }
    let all = walk.files.map(\.path).filter(Self.isWrittenLog).map(Part.init)
    let wanted = all.filter { $0.feature.map(features.contains) ?? true }
    sessions = Self.sessions(of: wanted.isEmpty ? all : wanted)
  }

  /// The given files, and the logs at any depth in the given folders.
  package init(gathering paths: [String]) throws {
    let walk = FolderWalk(of: paths)
    if let error = walk.errors.first { throw error }
    var (files, seen) = ([String](), Set<String>())
    for (path, isNamed) in walk.files where seen.insert(File.resolving(path)).inserted {
      if isNamed || Self.isWrittenLog(path) {
        files.append(path)
      } else if [".json", ".gz", ".zip"].contains(where: path.lowercased().hasSuffix) {
        unreadPaths.append(path)
      }
    }
    sessions = Self.sessions(of: files.map(Part.init))
  }

  /// A recorder's file is empty until its first action.
  private static func isWrittenLog(_ path: String) -> Bool {
    isLog(path) && FileStatus(of: path)?.size != 0
  }

  private static func sessions(of parts: [Part]) -> [[String]] {
    Dictionary(grouping: parts, by: \.session).sorted { $0.key < $1.key }.flatMap {
      session -> [[String]] in
      let paths = session.value.sorted { ($0.after, $0.path) < ($1.after, $1.path) }.map(\.path)
      // Two files that begin at the same action are copies or shrunk forms, and not parts.
      return Set(session.value.map(\.after)).count == paths.count ? [paths] : paths.map { [$0] }
    }
  }

  package static func lackOfLogs(in folder: String) -> LogProblem {
    LogProblem(.unreadable("this folder has no log (a .ndjson or .jsonl file)"), file: folder)
  }

  package static let logExtensions: [String] = [".ndjson", ".jsonl"]

  package static func isLog(_ path: String) -> Bool {
    logExtensions.contains(where: path.lowercased().hasSuffix)
  }

  private struct Part {
    let path: String
    let feature: String?
    /// Begins with when it started, as `20270102T090000`.
    let session: String
    let after: Int

    init(_ path: String) {
      self.path = path
      // Reading a pipe would use it up.
      let header =
        File.isStream(path)
        ? nil : try? RecordScanner(Input(File(path)).open(), fileName: path).opening()?.header
      feature = header?.feature
      if let session = header?.session {
        (self.session, after) = (session, header?.after ?? 0)
        return
      }
      if header != nil, let part = Format1.part(named: path) {
        (session, after) = part
        return
      }
      let modified = FileStatus(of: path)?.modificationDate ?? .distantPast
      (session, after) = (
        modified.formatted(.iso8601).filter { $0.isLetter || $0.isNumber } + path, 0
      )
    }
  }
}

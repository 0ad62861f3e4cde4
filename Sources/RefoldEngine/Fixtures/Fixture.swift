/// A recorded log and the expectation beside it.
package struct Fixture: Equatable {
  private static let expectationExtension: String = ".expected"

  package let logPath: String

  package init(logPath: String) {
    self.logPath = logPath
  }

  package var expectationPath: String { Self.stem(of: logPath) + Self.expectationExtension }

  private static func stem(of path: String) -> String {
    String(path[..<(path.lastIndex(of: ".") ?? path.endIndex)])
  }

  /// What is in some files and folders, in a fixed order.
  struct Listing {
    private(set) var fixtures: [Fixture] = []
    /// Expectations that have no log.
    private(set) var orphans: [String] = []
    /// Files that look like logs, but are not named as fixtures.
    private(set) var strays: [String] = []
    private(set) var problems: [LogProblem] = []
    private var seen: Set<String> = []

    init(of paths: [String]) {
      for path in paths {
        // In a list of folders, one that has gone empty must not hide behind the others.
        if paths.count > 1, Listing(of: [path]).isEmpty {
          refuse(path, "there are no fixtures here")
        }
      }
      let walk = FolderWalk(of: paths)
      for file in walk.files { add(file.path, isNamed: file.isNamed) }
      for error in walk.errors { refuse(error.path, error.cause) }
      let sharing = Dictionary(grouping: fixtures, by: \.expectationPath).filter { $1.count > 1 }
      let claimed = Set(fixtures.map(\.expectationPath))
      orphans.removeAll(where: claimed.contains)
      for fixture in fixtures where sharing[fixture.expectationPath] != nil {
        refuse(fixture.logPath, "two logs would share \(fixture.expectationPath); rename one")
      }
      fixtures.removeAll { sharing[$0.expectationPath] != nil }
    }

    var isEmpty: Bool { fixtures.isEmpty && orphans.isEmpty && problems.isEmpty }

    private mutating func add(_ path: String, isNamed: Bool) {
      if isNamed, !File.exists(path) { return refuse(path, FileError(path: path).cause) }
      if SessionFolder.isLog(path) {
        if seen.insert(path).inserted { fixtures.append(Fixture(logPath: path)) }
      } else if path.hasSuffix(expectationExtension) {
        let logs = SessionFolder.logExtensions.map { stem(of: path) + $0 }.filter {
          File.exists($0)
        }
        if logs.isEmpty, seen.insert(path).inserted { orphans.append(path) }
        if isNamed { for log in logs { add(log, isNamed: true) } }
      } else if isNamed {
        refuse(path, "a fixture's name ends in .ndjson or .jsonl")
      } else if Self.mayBeLog(path) {
        strays.append(path)
      }
    }

    /// False for prose, code and pictures, and for one object with several fields, as a state file is.
    private static func mayBeLog(_ path: String) -> Bool {
      if SessionFolder.logExtensions.contains(where: { path.lowercased().contains($0 + ".") }) {
        return true
      }
      guard FileStatus(of: path)?.size != nil, let input = try? Input(File(path)),
        let start = try? input.open().readAll(limit: 0),
        "{[\"".utf8.contains(start.first { $0 > 0x20 && $0 < 0x80 } ?? 0)
      else { return path.lowercased().hasSuffix(".log") }
      guard let fields = (try? JSONDocument(input))?.value.members else { return true }
      return fields.count == 1
        || [RecordKey.refold, .seq, .type, .action].contains { fields[$0.spelling] != nil }
    }

    private mutating func refuse(_ path: String, _ cause: String) {
      problems.append(LogProblem(.unreadable(cause), file: path))
    }
  }
}

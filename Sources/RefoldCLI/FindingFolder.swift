/// A folder that gets one log for each failure, named after it.
struct FindingFolder {
  private let folder: String
  private let invocation: Invocation
  private var taken: Set<String> = []

  /// Makes the folder if need be.
  init(_ folder: String, for invocation: Invocation) throws {
    try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    guard FileStatus(of: folder)?.isFolder == true else {
      throw UsageError("-o takes a folder, and '\(folder)' cannot be made one")
    }
    self.folder = folder.withTrailingSlash
    self.invocation = invocation
  }

  /// Returns the log's path. A name that some other file has is never taken, so no finding is lost and
  /// nothing else is.
  mutating func write(_ text: String, showing finding: Finding, mostPermissions: UInt16 = 0o666)
    throws -> String
  {
    let words = "\(finding.failure.name.prefix(60))-\(finding.action?.suffix(60) ?? "start")"
      .split { !$0.isLetter && !$0.isNumber }
    let log = Array(text.utf8)
    var number = 0
    while true {
      number += 1
      let path =
        folder + words.joined(separator: "-") + (number == 1 ? "" : "-\(number)") + ".ndjson"
      guard taken.insert(path).inserted, !File.exists(path) || (try? File.contents(of: path)) == log
      else { continue }
      if !File.exists(path) {
        try OutputFile(path, replacing: [], for: invocation).write(
          log, mostPermissions: mostPermissions)
      }
      return path
    }
  }
}

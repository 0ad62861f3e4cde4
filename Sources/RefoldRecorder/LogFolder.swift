import RefoldPlatform

/// The folder that a recorder writes to.
///
/// It asks for no file's dates or status, nor for the disk's free space: an iOS app that does needs a
/// privacy manifest.
struct LogFolder {
  private static let suffix: String = ".ndjson"

  let url: URL

  /// A name for a session that sorts by its start: `20270102T090000050Z-1a2b3c4d`.
  static func sessionName(startedAt start: Date) -> String {
    let time = ByteBuffer.string {
      _ = $0.append(iso8601: Timestamp(rounding: start), fewestDigits: 3)
    }
    return time.filter { $0.isLetter || $0.isNumber } + "-"
      + UUID().uuidString.prefix(8).lowercased()
  }

  /// Creates the file for one part of a session, which only this user can read.
  func createFile(feature: String, session: String, part: Int) throws -> File {
    // If this fails, so does creating the file, with a plainer error.
    try? FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    let name = String(feature.map { $0.isLetter || $0.isNumber ? $0 : "-" })
    let number = String(repeating: "0", count: max(0, 5 - String(part).count)) + String(part)
    let fileURL = url.appendingPathComponent("\(name)-\(session)_\(number)\(Self.suffix)")
    let file = try File(fileURL.path, for: .creating(permissions: 0o600))
    Self.excludeFromBackups(fileURL)
    return file
  }

  static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 || errno != ENOENT }

  static func delete(_ file: File) {
    unlink(file.path)
  }

  /// Deletes a recorder's files, oldest first, until they take no more than `size`. Others are left alone.
  func prune(toSize size: Int, keeping current: File) {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []
    let logs = names.compactMap { name in
      Self.start(ofFileNamed: name).map { (start: $0, path: url.appendingPathComponent(name).path) }
    }
    var total = 0
    for log in logs.sorted(by: { $0.start > $1.start }) {
      guard let file = try? File(log.path) else { continue }
      total += Int(lseek(file.descriptor, 0, SEEK_END))
      if total > size, log.path != current.path { Self.delete(file) }
    }
  }

  /// What follows the feature in the name of a recorder's file; `nil` for any other file.
  private static func start(ofFileNamed name: String) -> String? {
    guard name.hasSuffix(suffix) else { return nil }
    let words = name.dropLast(suffix.count).split(separator: "-").suffix(2)
    guard let time = words.first, let rest = words.last, words.count == 2, time.count >= 16,
      time.filter({ !$0.isNumber }) == "TZ", rest.count >= 8,
      rest.allSatisfy({ $0.isHexDigit || $0 == "_" })
    else { return nil }
    return words.joined()
  }

  private static func excludeFromBackups(_ url: URL) {
    #if canImport(ObjectiveC)
      var (url, values) = (url, URLResourceValues())
      values.isExcludedFromBackup = true
      try? url.setResourceValues(values)
    #endif
  }
}

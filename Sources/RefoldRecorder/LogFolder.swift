import RefoldPlatform

/// The folder that a recorder writes to.
///
/// It asks for no file's dates or status, nor for the disk's free space: an iOS app that does needs a
/// privacy manifest.
struct LogFolder {
  static let usualCap: Int = 200_000_000
  private static let suffix: String = ".ndjson"

  let url: URL

  /// A name for a session that sorts after all that are there: `20270102T090000050Z-1a2b3c4d`.
  ///
  /// That is its start, unless a clock that was set wrong has dated another later.
  func nameForSession(startedAt now: Date) -> String {
    let latest = logs.first.flatMap { Self.start(ofSession: $0.order) }
    let start = max(now, latest?.addingTimeInterval(0.001) ?? now)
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
    if mayHoldLocks { file.markAsBeingWritten() }
    Self.excludeFromBackups(fileURL)
    return file
  }

  static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 || errno != ENOENT }

  static func delete(_ file: File) {
    unlink(file.path)
  }

  /// Deletes recorders' files, oldest first, until they take no more than `size`. It spares those that are being written.
  ///
  /// - Parameter sparesOlderFormats: Whether their logs are neither counted nor deleted.
  func prune(toSize size: Int, keeping current: File, sparesOlderFormats: Bool) {
    var (total, finished) = (0, [(path: String, size: Int)]())
    for log in logs {
      guard let file = try? File(log.path), !(sparesOlderFormats && Self.isOfOlderFormat(file))
      else { continue }
      let size = Int(lseek(file.descriptor, 0, SEEK_END))
      total += size
      if log.path != current.path, !file.isBeingWritten { finished.append((log.path, size)) }
    }
    while total > size, let oldest = finished.popLast() {
      unlink(oldest.path)
      total -= oldest.size
    }
  }

  /// Recorders' files, newest first. Each one's order is what follows the feature in its name.
  private var logs: [(order: String, path: String)] {
    let (folder, names) = (
      url.path.withTrailingSlash,
      (try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []
    )
    return names.compactMap { name in Self.order(ofFileNamed: name).map { ($0, folder + name) } }
      .sorted { $0.order > $1.order }
  }

  /// iOS ends a suspended app that holds a lock outside its own container, as in an app group's.
  private var mayHoldLocks: Bool {
    #if os(macOS) || os(Linux) || targetEnvironment(simulator)
      true
    #else
      url.path.contains("/Containers/Data/")
    #endif
  }

  private static func order(ofFileNamed name: String) -> String? {
    guard name.hasSuffix(suffix) else { return nil }
    let words = name.dropLast(suffix.count).split(separator: "-").suffix(2)
    guard let time = words.first, let rest = words.last, words.count == 2, time.count >= 16,
      time.filter({ !$0.isNumber }) == "TZ", rest.count >= 8,
      rest.allSatisfy({ $0.isHexDigit || $0 == "_" })
    else { return nil }
    return words.joined()
  }

  /// Format 1 has no milliseconds, and its last second is taken whole.
  private static func start(ofSession order: String) -> Date? {
    let time = order.prefix { $0 != "Z" }
    let fraction = time.count > 15 ? time.dropFirst(15) : "999"
    return "\(time.prefix(15)).\(fraction)Z".borrowingBytes { Timestamp(iso8601: $0) }?.date
  }

  private static func isOfOlderFormat(_ file: File) -> Bool {
    let start = ByteBuffer()
    _ = try? file.read(into: start, upTo: LogFormat.signature.utf8.count)
    return start.count == LogFormat.signature.utf8.count && start.string != LogFormat.signature
  }

  private static func excludeFromBackups(_ url: URL) {
    #if canImport(ObjectiveC)
      var (url, values) = (url, URLResourceValues())
      values.isExcludedFromBackup = true
      try? url.setResourceValues(values)
    #endif
  }
}

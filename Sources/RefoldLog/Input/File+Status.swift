import RefoldPlatform

/// What the file system says of a file. This is kept out of the recorder, since an iOS app that links
/// `stat` needs a privacy manifest.
package struct FileStatus {
  private var status: stat = stat()

  package init?(of path: String) {
    guard stat(path, &status) == 0 else { return nil }
  }

  package init?(of file: File) {
    guard fstat(file.descriptor, &status) == 0 else { return nil }
  }

  package var isFolder: Bool { status.st_mode & S_IFMT == S_IFDIR }
  /// Who may read and write it.
  package var permissions: UInt16 { UInt16(status.st_mode & 0o666) }
  /// The size in bytes; `nil` for a pipe, a terminal or anything else that cannot be read twice.
  package var size: Int? { status.st_mode & S_IFMT == S_IFREG ? Int(status.st_size) : nil }

  var modificationDate: Date {
    #if canImport(Darwin)
      Date(timeIntervalSince1970: Double(status.st_mtimespec.tv_sec))
    #else
      Date(timeIntervalSince1970: Double(status.st_mtim.tv_sec))
    #endif
  }

  package func isSameFile(as other: FileStatus?) -> Bool {
    status.st_dev == other?.status.st_dev && status.st_ino == other?.status.st_ino
  }
}

extension File {
  /// The position that the next read would start from.
  var position: Int { Int(lseek(descriptor, 0, SEEK_CUR)) }

  package static func exists(_ path: String) -> Bool { FileStatus(of: path) != nil }

  /// The path without any links in it.
  static func resolving(_ path: String) -> String {
    URL(fileURLWithPath: path).resolvingSymlinksInPath().path
  }

  /// A file with no name, which disappears however the process ends.
  package static func temporary() throws -> File {
    let folder = FileManager.default.temporaryDirectory.path
    let path = folder + "/refold-" + UUID().uuidString
    defer { unlink(path) }
    do {
      return try File(path, for: .creating(permissions: 0o600))
    } catch let error as FileError {
      throw FileError(path: "the temporary folder \(folder) (TMPDIR sets it)", code: error.code)
    }
  }

  /// Whether `path` is a device, a pipe or a name for an open descriptor, and so holds nothing to lose.
  package static func isStream(_ path: String) -> Bool {
    guard let status = FileStatus(of: path) else { return false }
    return status.size == nil || ["/dev/std", "/dev/fd/", "/proc/"].contains(where: path.hasPrefix)
  }

  /// Writes a whole file, so that an interruption leaves it either as it was or complete.
  ///
  /// It gets no permission beyond `permissions`, nor one that the file it replaces lacked.
  package static func replace(_ path: String, with bytes: Bytes, permissions: UInt16) throws {
    if isStream(path) { return try File(path, for: .appending).write(bytes) }
    let allowed = permissions & (FileStatus(of: path)?.permissions ?? permissions)
    let target = URL(fileURLWithPath: resolving(path))
    let draft = target.deletingLastPathComponent().path + "/.refold-" + UUID().uuidString
    do {
      try File(draft, for: .creating(permissions: allowed)).write(bytes)
      guard rename(draft, target.path) == 0 else { throw FileError(path: path) }
    } catch let error as FileError {
      unlink(draft)
      throw FileError(path: path, code: error.code)
    }
  }
}

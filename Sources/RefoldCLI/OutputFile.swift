/// A file that a command is to write, or standard output.
struct OutputFile {
  /// `nil` for standard output.
  let path: String?
  private let console: Console
  private let permissions: UInt16

  /// Throws, before any work is done, if writing would destroy something.
  ///
  /// - Parameter signatures: How a file that this command wrote may begin. No other is ever replaced.
  init(_ path: String, replacing signatures: [String], for invocation: Invocation) throws {
    // Descriptor 1 itself has been given to whatever the reducer prints.
    self.path = ["-", "/dev/stdout", "/dev/fd/1"].contains(path) ? nil : path
    self.console = invocation.console
    // What is made from a log is no more widely readable than any log or state that the command reads.
    let inputs = invocation.sources
    self.permissions = inputs.reduce(0o666) { $0 & ($1?.permissions ?? 0o600) }
    if let end = self.path?.lastIndex(of: "/"), case let folder = String(path[...end]),
      !File.exists(folder)
    {
      throw RefoldError(.other("there is no folder \(folder); make it first"))
    }
    guard self.path != nil, !File.isStream(path), let existing = FileStatus(of: path) else {
      return
    }
    if inputs.contains(where: existing.isSameFile) {
      throw RefoldError(
        .other("\(path) is an input, which is never overwritten; choose another name"))
    }
    let start = try Input(File(path)).open().readAll(limit: 0)
    guard start.isEmpty || signatures.contains(where: { start.starts(with: $0.utf8) }) else {
      throw RefoldError(
        .other(
          "\(path) exists, and this command did not write it; delete it, or choose another name"))
    }
  }

  /// - Parameter mostPermissions: Narrows who may read it.
  func write(_ bytes: [UInt8], mostPermissions: UInt16 = 0o666) throws {
    guard let path else { return console.output.append(contentsOf: bytes) }
    try bytes.borrowing {
      try File.replace(path, with: $0, permissions: permissions & mostPermissions)
    }
  }
}

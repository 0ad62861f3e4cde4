/// Finds the files at any depth of some folders, in a fixed order and each once. Hidden ones are passed over.
package struct FolderWalk {
  /// Each with whether it was itself one of the given paths.
  package private(set) var files: [(path: String, isNamed: Bool)] = []
  /// The folders that could not be listed.
  package private(set) var errors: [FileError] = []
  /// Without links, one of which may lead back to an enclosing folder.
  private var seen: Set<String> = []

  package init(of paths: [String], entersSubfolders: Bool = true) {
    for path in paths { add(path, isNamed: true, entersSubfolders: entersSubfolders) }
  }

  private mutating func add(_ path: String, isNamed: Bool, entersSubfolders: Bool) {
    let isFolder = FileStatus(of: path)?.isFolder == true
    guard isFolder else {
      if seen.insert(path).inserted { files.append((path, isNamed)) }
      return
    }
    guard isNamed || entersSubfolders, seen.insert(File.resolving(path) + "/").inserted else {
      return
    }
    guard FileManager.default.isReadableFile(atPath: path),
      let names = try? FileManager.default.contentsOfDirectory(atPath: path)
    else { return errors.append(FileError(path: path)) }
    for name in names.sorted() where !name.hasPrefix(".") {
      add(path.withTrailingSlash + name, isNamed: false, entersSubfolders: entersSubfolders)
    }
  }
}

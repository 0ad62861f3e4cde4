/// `FILE` or `LOG@N`.
struct StateReference {
  let path: String
  let moment: Moment?

  /// A file that exists under the whole name wins, since `@` is common in names.
  init(_ argument: String) throws {
    guard !File.exists(argument), let separator = argument.lastIndex(of: "@"),
      case let path = String(argument[..<separator]),
      path == "-" || File.exists(path) || SessionFolder.isLog(path)
    else {
      path = argument
      moment = nil
      return
    }
    self.path = path
    self.moment = try Moment(String(argument[separator...].dropFirst()))
  }
}

extension CheckResults {
  /// Writes the report where GitHub's runner obeys no command in it, then an annotation per failure.
  package func writeForGitHub(with pen: Pen, command: String) {
    let token = UUID().uuidString
    pen.line("::stop-commands::\(token)")
    write(with: pen, command: command)
    pen.line("::\(token)::")
    for result in results where result.isFailure {
      // The runner maps only an absolute path to a file of the workspace.
      let path = URL(fileURLWithPath: result.location.file).standardizedFileURL.path
      let file = path.escaped(.terminal).replacingScalars([
        "%": "%25", ":": "%3A", ",": "%2C",
      ])
      let lines = ([result.path + ": " + result.headline] + result.details.prefix(12))
        .map { $0.escaped(.terminal).replacingScalars(["%": "%25"]) }
      pen.line(
        "::error file=\(file),line=\(result.location.line)::" + lines.joined(separator: "%0A"))
    }
  }
}

extension FixtureCheck {
  package var junit: String {
    let errors = results.count(where: \.isUnreadable)
    let counts =
      "tests=\"\(results.count)\" failures=\"\(results.count(where: \.isFailure) - errors)\" errors=\"\(errors)\""
    let cases = results.map { result in
      let start = "    <testcase classname=\"refold\" name=\"\(result.path.markup)\""
      guard result.isFailure else { return start + "/>\n" }
      let element = result.isUnreadable ? "error" : "failure"
      let body = result.details.map(\.markup).joined(separator: "\n")
      return
        "\(start)>\n      <\(element) message=\"\(result.headline.markup)\">\(body)</\(element)>\n    </testcase>\n"
    }
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites \(counts)>
        <testsuite name="refold check" \(counts)>
      \(cases.joined())  </testsuite>
      </testsuites>

      """
  }
}

extension String {
  /// This text as XML text. Control characters are spelled out, since XML cannot hold them.
  fileprivate var markup: String {
    escaped(.terminal).replacingScalars(["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"])
  }

  func replacingScalars(_ replacements: [Unicode.Scalar: String]) -> String {
    unicodeScalars.map { replacements[$0] ?? String($0) }.joined()
  }
}

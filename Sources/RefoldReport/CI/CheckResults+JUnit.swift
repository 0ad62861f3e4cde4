extension CheckResults {
  /// How every JUnit report that Refold writes begins.
  package static let junitSignature: String =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites"

  package var junit: String {
    let errors = results.count(where: \.isUnreadable)
    let counts =
      "tests=\"\(results.count)\" failures=\"\(results.count(where: \.isFailure) - errors)\" errors=\"\(errors)\""
    let cases = results.map { result in
      let start = "    <testcase classname=\"refold\" name=\"\(result.path.markup)\""
      let caveats = result.caveats.map(\.description.markup).joined(separator: "\n")
      let remarks = caveats.isEmpty ? "" : "      <system-err>\(caveats)</system-err>\n"
      guard result.isFailure else {
        return start + (remarks.isEmpty ? "/>\n" : ">\n\(remarks)    </testcase>\n")
      }
      let element = result.isUnreadable ? "error" : "failure"
      let body = result.details.map(\.markup).joined(separator: "\n")
      return
        "\(start)>\n      <\(element) message=\"\(result.headline.markup)\">\(body)</\(element)>\n\(remarks)    </testcase>\n"
    }
    return """
      \(Self.junitSignature) \(counts)>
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

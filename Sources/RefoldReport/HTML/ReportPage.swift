/// The self-contained HTML page of a log.
package struct ReportPage {
  /// Why a rule failed at a step.
  package struct Cause: Codable {
    let step: Int
    let rule: String
    let cause: Explanation.Cause

    /// `nil` for a finding with no known cause.
    package init?(of finding: Finding) {
      guard let cause = finding.explanation?.cause, case .violation(let rule, _) = finding.failure
      else { return nil }
      (self.step, self.rule, self.cause) = (finding.step, rule, cause)
    }
  }

  /// How every page begins.
  package static let signature: String = String(PageSource.frame.prefix { $0 != "@" })

  private let about: String

  package init(featureName: String, verdict: Verdict, causes: [Cause]) {
    about = JSONWriter.string { json in
      json.record {
        // The page is passed around, and has no need of the folders on its maker's disk.
        json["title"].write(String(verdict.fileName.split(separator: "/").last ?? ""))
        json["feature"].write(featureName)
        json.writeMember(verdict.caveats)
        json["causes"].array(of: causes, each: json.write)
      }
    }
  }

  /// - Parameter steps: What a `PageSteps` wrote.
  package func html(steps: [UInt8]) -> [UInt8] {
    // `<` is only ever inside a JSON string, where an escape keeps it from closing the element.
    var safeData: [UInt8] = []
    for byte in Array(about.utf8) + steps {
      if byte == UInt8(ascii: "<") { safeData += "\\u003c".utf8 } else { safeData.append(byte) }
    }
    let script =
      PageSource.modelScript + PageSource.stateScript + PageSource.timelineScript
      + PageSource.viewScript
    let fillings = [Array(PageSource.styleSheet.utf8), safeData, Array(script.utf8), []]
    return zip(PageSource.frame.split(separator: "@@"), fillings).flatMap { Array($0.utf8) + $1 }
  }
}

extension JSONWriter {
  fileprivate func write(_ entry: ReportPage.Cause) {
    object {
      self["step"].write(entry.step)
      self["rule"].write(entry.rule)
      self["words"].write(entry.cause.words)
      if case .itself = entry.cause { self["isItself"].write(true) }
      guard let earlier = entry.cause.earlierStep else { return }
      self["earlier"].write(earlier.number)
      self["call"].write(earlier.call)
    }
  }
}

import Foundation
import Testing

/// Runs the commands in every `console` block, and compares what they print, timings aside.
struct DocumentationTests {
  private static let manual: String = "Sources/RefoldCLI/RefoldCLI.docc"
  private static let pages: [String] =
    ["README.md"]
    + ((try? FileManager.default.contentsOfDirectory(atPath: "\(packageRoot)/\(manual)")) ?? []).map
  { "\(manual)/\($0)" }

  private func withoutTimings(_ text: some StringProtocol) -> String {
    String(text).replacing(/\ +[\d.]+ (ns|µs|ms|s)\b/, with: " TIME")
  }

  @Test func examplesPrintWhatTheyShow() throws {
    var count = 0
    for page in Self.pages {
      for example in try contents(of: "\(packageRoot)/\(page)").matches(
        of: /```console\n\$ (.*)\n([^`]*)```/)
      {
        let outcome = try shell(String(example.1))
        #expect(
          withoutTimings(outcome.output + outcome.errors) == withoutTimings(example.2), "\(page)")
        count += 1
      }
    }
    #expect(count >= 5)
  }

  @Test func theReadmesFirstCommandWorksAndItsLinksLead() throws {
    let readme = try contents(of: packageRoot + "/README.md")
    let command = try #require(readme.firstMatch(of: /swift run -c release (refold .*?) +#/))
    #expect(
      try withoutTimings(shell(String(command.1)).output).hasSuffix(
        "7 actions, TIME in the reducer, no violations\n"))
    let links = readme.matches(of: /Sources\/\S+\.md/).map { String($0.0) }
    #expect(
      Set(links) == Set(Self.pages).subtracting(["README.md", Self.manual + "/RefoldCLI.md"]))
  }
}

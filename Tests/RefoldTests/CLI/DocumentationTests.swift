import Foundation
import Testing

/// Runs the commands in every `console` block, and compares what they print, timings aside.
@Suite(.startsPrograms)
struct DocumentationTests {
  private static let manual: String = "Sources/RefoldCLI/RefoldCLI.docc"
  private static let tutorial: String = manual + "/Tutorial.md"
  private static let pages: [String] =
    ["README.md"]
    + ((try? FileManager.default.contentsOfDirectory(atPath: "\(packageRoot)/\(manual)")) ?? []).map
  { "\(manual)/\($0)" }

  private func withoutTimings(_ text: some StringProtocol) -> String {
    String(text).replacing(/\ +[\d.]+ (ns|µs|ms|s)\b/, with: " TIME")
  }

  /// Returns how many there were.
  private func checkExamples(in page: String, runningIn folder: String) throws -> Int {
    let examples = try contents(of: "\(packageRoot)/\(page)").matches(
      of: /```console\n\$ (.*)\n([^`]*)```/)
    for example in examples {
      let outcome = try shell(String(example.1), in: folder)
      #expect(
        withoutTimings(outcome.output + outcome.errors) == withoutTimings(example.2), "\(page)")
    }
    return examples.count
  }

  @Test func examplesPrintWhatTheyShow() throws {
    let counts = try Self.pages.filter { $0 != Self.tutorial }.map {
      try checkExamples(in: $0, runningIn: packageRoot)
    }
    #expect(counts.reduce(0, +) >= 5)
  }

  @Test func theTutorialCanBeFollowedInAnEmptyFolder() throws {
    let scratch = try Scratch()
    let script = try #require(
      contents(of: "\(packageRoot)/\(Self.tutorial)").firstMatch(of: /```sh\n([^`]*)```/))
    #expect(try shell("REFOLD='\(packageRoot)'\n" + script.1, in: scratch.path).status == 0)
    #expect(try checkExamples(in: Self.tutorial, runningIn: scratch.path) >= 5)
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

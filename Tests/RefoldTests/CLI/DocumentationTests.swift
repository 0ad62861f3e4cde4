import Foundation
import Testing

/// Runs the commands in every `console` block, and compares their statuses and what they print, timings aside.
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

  /// Returns the status that `refold` ended with in each.
  private func checkExamples(in page: String, runningIn folder: String) throws -> [Int] {
    let scratch = try Scratch()
    let noting = #"refold() { command refold "$@"; echo $? > '\#(scratch["status"])'; }"#
    let examples = try contents(of: "\(packageRoot)/\(page)").matches(
      of: /```console\n\$ (.*)\n([^`]*)```/)
    return try examples.map { example in
      let outcome = try shell(noting + "\n" + example.1, in: folder)
      #expect(
        withoutTimings(outcome.output + outcome.errors) == withoutTimings(example.2), "\(page)")
      return try #require(Int(contents(of: scratch["status"]).dropLast()))
    }
  }

  @Test func examplesPrintWhatTheyShow() throws {
    var statuses: [String: [Int]] = [:]
    for page in Self.pages where page != Self.tutorial {
      let found = try checkExamples(in: page, runningIn: packageRoot)
      if !found.isEmpty { statuses[URL(fileURLWithPath: page).lastPathComponent] = found }
    }
    #expect(
      statuses == [
        "README.md": [1, 1, 1, 1, 0, 1], "Adopting.md": [0], "Commands.md": [0, 0, 1, 1, 0, 1, 0],
        "Exploring.md": [1, 1],
        "GettingStarted.md": [1, 1, 1, 1], "Invariants.md": [0, 2], "Verdicts.md": [0, 0],
      ])
  }

  @Test func theTutorialCanBeFollowedInAnEmptyFolder() throws {
    let scratch = try Scratch()
    let script = try #require(
      contents(of: "\(packageRoot)/\(Self.tutorial)").firstMatch(of: /```sh\n([^`]*)```/))
    #expect(try shell("REFOLD='\(packageRoot)'\n" + script.1, in: scratch.path).status == 0)
    #expect(try checkExamples(in: Self.tutorial, runningIn: scratch.path) == [1, 1, 1, 0, 1, 0])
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

import Foundation
import RefoldEngine
import RefoldRecorder
import Testing

@Suite(.startsPrograms)
@MainActor
struct TriageTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func json(_ outcome: Outcome) throws -> JSONValue {
    try JSONDocument(outcome.output, fileName: outcome.errors).value
  }

  @Test func theGroupsAreThoseOfBisectingEachLogAlone() throws {
    let script =
      "cp -R \(packageRoot)/fixtures qa; cp -R qa/transfer qa/again; cp qa/app/crash.ndjson qa/crash.jsonl; echo '{oops' > qa/bad.ndjson"
    #expect(try shell(script, in: scratch.path).status == 0)
    let paths = try FileManager.default.subpathsOfDirectory(atPath: scratch["qa"]).filter(
      SessionFolder.isLog
    )
    .map { scratch["qa/" + $0] }.sorted()
    func key(_ failure: JSONValue) -> String {
      ["invariant", "action", "reason"].compactMap { failure[$0]?.description }.joined()
    }
    var alone: [String: [String]] = [:]
    for path in paths where !path.hasSuffix("bad.ndjson") {
      guard let failure = try json(refold("bisect", path, "--format", "json"))["violation"],
        failure != .null
      else { continue }
      alone[key(failure), default: []].append(path)
    }
    let outcome = try refold("bisect", scratch["qa"], "--format", "json", "-o", scratch["out"])
    let (result, groups) = (try json(outcome), try json(outcome)["failures"]?.elements ?? [])
    #expect(outcome.status == 2)
    #expect(result["logs"]?.integer == paths.count)
    #expect(result["unreadable"] == .array([.string(scratch["qa/bad.ndjson"])]))
    #expect(
      Dictionary(
        uniqueKeysWithValues: groups.map {
          (key($0), $0["logs"]?.elements?.compactMap(\.string) ?? [])
        }) == alone)
    #expect(groups.map { $0["logs"]?.elements?.count } == [2, 2, 2, 2, 1, 1])
    for group in groups where group["invariant"] != .string("divergence") {
      let example = try json(
        refold("bisect", try #require(group["example"]?.string), "--format", "json"))
      #expect(example["violation"].map(key) == key(group))
    }
  }

  @Test func aSessionsPartsAreOneLogAndItsCopiesAreNot() throws {
    let reduce: @Sendable (inout Int, Int) -> Void = { $0 += $1 }
    let feature = Feature("f", initial: 0, reduce: reduce).invariant("small") { $0 < 40 }
    let rotated = try RecordedRun(from: 0, in: scratch, reduce: reduce) {
      ($0.sizeCap, $0.appVersion) = (1000, "2.1")
    }
    rotated.send(Array(repeating: 1, count: 50))
    let short = try RecordedRun(from: 0, in: scratch, reduce: reduce)
    short.send([1])
    try FileManager.default.copyItem(atPath: short.paths[0], toPath: short.folder + "/copy.ndjson")
    #expect(rotated.paths.count > 2)
    let lines = try refold("bisect", short.folder, features: [feature]).lines
    #expect(
      lines.prefix(3) == [
        "✗ 1 log: small is violated at Int", "    app 2.1 (1)",
        "    shortest: \(rotated.paths[0]), at step 40",
      ])
    #expect(lines.last == "3 logs: 1 failing in 1 way, 2 with no failure, 0 unreadable")
  }

  @Test func aMisspellingIsAnErrorAndACaveatCostsTheTick() throws {
    let slip = try refold("bisect", fixture("transfer"), "--where", "action.nme == 1")
    #expect(slip.status == 2 && slip.output.isEmpty && slip.errors.contains("did you mean 'name'"))
    let doubtful = try refold(
      "bisect", fixture("user/retry.ndjson"), fixture("transfer/completed.ndjson"))
    #expect(
      doubtful.status == 0 && !doubtful.output.contains("✓")
        && doubtful.output.contains("decode skipped"))
  }
}

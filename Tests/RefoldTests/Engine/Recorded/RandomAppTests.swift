import Examples
import Foundation
import RefoldEngine
import Testing

/// A reader with none of an app's types follows whatever the app did.
@MainActor
struct RandomAppTests {
  private func withoutPassword(_ state: JSONValue) -> JSONValue {
    var members = state.members ?? JSONMembers()
    members["password"] = members["password"]?.string.map { .number("\($0.count)") }
    return .object(members)
  }

  @Test(arguments: 0..<12 as Range<UInt64>)
  func theReaderHasTheLiveStateAtEveryStep(seed: UInt64) throws {
    var options = LayoutOptions(for: .recordingState)
    options.isInApp = true
    var live: [String] = []
    let run = try ImpureApp.session(seed: seed, length: 40, sizeCap: seed % 3 == 0 ? 1 : nil) {
      live.append(RecordedForm(of: $0, as: .of(ImpureApp.self, options)).json)
    }
    let log = try openLog(run.text)
    for (step, expected) in zip(1..., live) {
      _ = try log.lendState(at: .step(step)) { state, _ in
        let read = try #require(JSONValue(parsing: state.file())[FormKey.fields])
        let (found, wanted) = (
          withoutPassword(read), withoutPassword(try JSONValue(parsing: expected))
        )
        for (key, part) in wanted.members ?? JSONMembers() {
          try #require(found[key] == part, "step \(step)")
        }
      }
    }
    #expect(try !run.text.contains("CANARY"))

    let unrunnable = Feature("f", initial: ImpureApp()) {
      (_: inout ImpureApp, _: ImpureApp.Action) in
      Issue.record("the reducer ran")
    }
    for format in ["text", "json"] {
      let stock = try run.stock("replay", "--format", format, "--full")
      let own = try refold(
        "replay", run.folder, "--format", format, "--full", "--recorded", features: [unrunnable],
        in: run.scratch)
      #expect(stock == own && stock.status == 0)
      #expect(!stock.output.contains("$id"))
    }
  }

  @Test(arguments: 0..<4 as Range<UInt64>)
  func itsPrintedPatchesLeadToItsStates(seed: UInt64) throws {
    let run = try ImpureApp.session(seed: seed + 100, length: 40)
    func lines(from step: Int) throws -> [JSONValue] {
      try run.stock("replay", "--format", "json", "--from", "\(step)").lines.map(
        JSONValue.init(parsing:))
    }
    let steps = try lines(from: 0)
    var state = try #require(steps[0]["state"])
    for step in steps.dropFirst().prefix(39) {
      for operation in step["changes"]?.elements ?? [] {
        let fits = state.apply(operation)
        #expect(fits, "\(operation)")
      }
    }
    #expect(try state == lines(from: 40)[0]["state"])
  }

  /// `REFOLD_DAMAGE_ROUNDS` makes a longer run of it.
  @Test func noDamageCrashesOrHangsTheReader() throws {
    let rounds =
      ProcessInfo.processInfo.environment["REFOLD_DAMAGE_ROUNDS"].flatMap { Int($0) } ?? 150
    let logs = try (0..<4).map {
      try ImpureApp.session(seed: $0, length: 14).text.split(separator: "\n").map(String.init)
    }
    let commands = [
      ["replay", "-"], ["replay", "-", "--format", "json", "--skip-bad"], ["state", "-"],
      ["blame", "-", "selected.name"],
      ["bisect", "-", "--invariant", "titles.count < 3 && action.title != \"z\""],
      ["report", "-", "-o", "-", "--skip-bad"],
      ["diff", "--", "-@2", "-@9"], ["stats", "-"],
    ]
    var (random, statuses) = (SeededGenerator(seed: 1), Set<Int32>())
    for round in 0..<rounds {
      var lines = logs[round % logs.count]
      for _ in 0...random.next() % 3 { damage(&lines, using: &random) }
      let arguments = commands[Int(random.next() % UInt64(commands.count))]
      let outcome = try refold(
        arguments: arguments, input: lines.joined(separator: "\n"), features: bundledFeatures)
      #expect(outcome.status != 2 || outcome.errors.contains("error: "))
      statuses.insert(outcome.status)
    }
    #expect(statuses.isSuperset(of: [0, 2]))
  }

  /// Most edits keep a record well formed, so that they reach past the tokenizer.
  private func damage(_ lines: inout [String], using random: inout SeededGenerator) {
    func pick(below count: Int) -> Int { Int(random.next() % UInt64(max(1, count))) }
    let (index, other) = (
      pick(below: 3) == 0 ? 0 : pick(below: lines.count), pick(below: lines.count)
    )
    switch pick(below: 12) {
    case 0: lines.remove(at: index)
    case 1: lines.insert(lines[other], at: index)
    case 2: lines[index] = String(lines[index].prefix(pick(below: lines[index].count)))
    default:
      var text = Array(lines[index].utf8)
      let parts =
        (try? JSONTape.reading(text) { root in
          (0..<root.span).map { ((root + $0).kind, (root + $0).offset, (root + $0).bytes.count) }
        }) ?? []
      guard !parts.isEmpty else { return }
      let (kind, offset, count) = parts[pick(below: parts.count)]
      let alike = parts.filter { $0.0 == kind || (kind != .key && $0.0 != .key && offset % 5 == 0) }
      let (_, start, length) = alike[pick(below: alike.count)]
      let number = ["-1", "0", "\(pick(below: 150))", "18446744073709551615", "1e400"][
        pick(below: 5)]
      text.replaceSubrange(
        offset..<offset + count,
        with: kind == .number && pick(below: 2) == 0
          ? Array(number.utf8) : Array(text[start..<start + length]))
      lines[index] = String(decoding: text, as: UTF8.self)
    }
  }
}

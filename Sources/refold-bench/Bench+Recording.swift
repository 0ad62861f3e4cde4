import Examples
import Observation
import RefoldEngine
import RefoldRecorder
import Transfer

/// What recording costs an app, and what reading its log costs.
extension Bench {
  private static let rowCounts: [Int] = [20, 400, 10_000]

  func recording() throws {
    var rows: [[String]] = [["A step that edits one row of"] + Self.rowCounts.map { grouped($0) }]
    rows.append(
      costs(of: "an array", from: { Rows(rows: Row.first($0)) }, edit: { $0.rows[$1].count += 1 }))
    rows.append(costs(of: "a dictionary", from: Table.init, edit: { $0.rows[$1]?.count += 1 }))
    rows.append(
      costs(
        of: "an array, with a secret beside it",
        from: { (rows: Row.first($0), password: "correct horse") }, edit: { $0.rows[$1].count += 1 }
      ))
    rows.append(
      costs(
        of: "no row of an array", from: { Rows(rows: Row.first($0)) },
        edit: { state, _ in state.isEditing.toggle() }))
    if #available(macOS 14, iOS 17, *) {
      rows.append(
        costs(of: "an @Observable list", from: ObservedList.init, edit: { $0.rows[$1].count += 1 }))
    }
    table("Recording through reduce, with the reducer's own copying", rows)
    let recorder = Recorder<TransferState, TransferAction>(
      feature: "transfer", directory: URL(fileURLWithPath: folder))
    let action = TransferAction.selectFromAccount(
      Account(id: "PL61109010140000071219812874", name: "Savings", balance: 1200))
    let alone = median(of: 20_001) { recorder.record(action) }
    table(
      "Small steps",
      [
        ["a transfer step", duration(try recordedTransfers(100_000).median)],
        ["an action alone", duration(alone)],
      ])
  }

  func reading() throws {
    let peer =
      URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/recorded-peer.js"
    let path = try recordedTransfers(1_000_000).path
    let (ours, theirs) = try inTurns(["replay", path, "--no-timings"], withNode: [peer, path])
    var rows = [
      ["replay", duration(ours)]
        + (theirs.map { [duration($0) + " in Node", ratio($0, ours)] } ?? [])
    ]
    for words in [
      ["bisect", "--invariant", "amount >= 0"], ["blame", "amount"],
      ["bisect", "--feature", "transfer"],
    ] {
      let run = try tool([words[0], path] + words.dropFirst(), runs: 1)
      rows.append([
        words.joined(separator: " "), duration(run.nanoseconds), "\(run.mebibytes) MiB", "",
      ])
    }
    table("A million recorded transfer steps, with no reducer but in the last row", rows)
    let times = try [25_000, 100_000].map { try tool(["replay", recordedGrowth($0)]).nanoseconds }
    table(
      "A state that gains a row and an entry at each step",
      [
        ["replay of 25,000 and of 100,000"] + times.map { duration($0) } + [
          ratio(times[1], times[0])
        ]
      ])
  }

  private func costs<State>(
    of title: String, from initial: (Int) -> State, edit: (inout State, _ row: Int) -> Void
  ) -> [String] {
    var (cells, random) = ([title], SeededGenerator(seed: seed))
    for count in Self.rowCounts {
      let recorder = Recorder<State, Int>(feature: "rows", directory: URL(fileURLWithPath: folder))
      var state = initial(count)
      cells.append(
        duration(
          median(of: 501) {
            recorder.reduce(&state, Int(random.next() % UInt64(count)), with: edit)
          }))
    }
    return cells
  }

  /// A log of a feature that the tool does not have, and the median time of a step.
  private func recordedTransfers(_ count: Int) throws -> (path: String, median: Int) {
    let recorder = Recorder<TransferState, TransferAction>(
      feature: "recorded", directory: URL(fileURLWithPath: folder + "/recorded"),
      options: .init(folderCap: nil)
    ).property("canSubmit") { $0.canSubmit }
    let actions = try actions(in: log(.transfer, 10_000))
    var (state, index) = (TransferState(), 0)
    let time = median(of: count) {
      recorder.reduce(&state, actions[index % actions.count], with: reduceTransfer)
      index += 1
    }
    return (recorder.fileURLs[0].path, time)
  }

  private func actions(in path: String) throws -> [TransferAction] {
    let scanner = RecordScanner(try Input(File(path)).open(), fileName: path)
    let reader = LogReader(
      scanner, format: ActionFormat(for: TransferAction.self), options: LogReader.Options())
    var actions: [TransferAction] = []
    while case .action(let slot) = try reader.next() {
      actions.append(slot.load(as: TransferAction.self))
    }
    // The log starts again where it ends, so it must end between two transfers.
    return Array(
      actions.prefix(
        (actions.lastIndex { if case .transferCompleted = $0 { true } else { false } } ?? 0) + 1))
  }

  /// The app pays for copying such a state at each step, so all but the first step is written here by hand.
  private func recordedGrowth(_ count: Int) throws -> String {
    var state = (rows: [Int](), names: [Int: String]())
    let recorder = Recorder<(rows: [Int], names: [Int: String]), Int>(
      feature: "growing", directory: URL(fileURLWithPath: folder))
    recorder.reduce(&state, 0) { state, _ in state = ([0], [0: "row"]) }
    let path = recorder.fileURLs[0].path
    let step = String(decoding: try File.contents(of: path), as: UTF8.self).split(separator: "\n")
      .dropFirst().joined(separator: "\n")
    let steps = (1..<count).map {
      step.replacing("\"seq\":1,", with: "\"seq\":\($0 + 1),").replacing("/0\"", with: "/\($0)\"")
        + "\n"
    }
    try File(path, for: .appending).write(steps.joined())
    return path
  }
}

@available(macOS 14, iOS 17, *)
@Observable
private final class ObservedList {
  @Observable
  final class Item {
    let id: Int
    var title: String
    var count: Int = 0
    var isDone: Bool = false

    init(_ row: Row) {
      id = row.id
      title = row.title
    }
  }

  var rows: [Item]

  init(count: Int) {
    rows = Row.first(count).map(Item.init)
  }
}

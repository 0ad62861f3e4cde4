import RefoldCLI
import RefoldEngine

/// A state with parts that grow, or are large.
struct Ledger {
  var rows: [Row] = []
  var image: Data = Data(count: 1 << 20)
  var notes: String = ""
  var tally: Int = 0
  var isSpoiled: Bool = false

  struct Row {
    var id: Int
    var title: String
  }

  enum Action { case append, retouch, type, count, spoil }
}

let ledgerFeature: Feature<Ledger, Ledger.Action> =
  Feature("ledger", initial: Ledger()) { (ledger: inout Ledger, action: Ledger.Action) in
    switch action {
    case .append: ledger.rows.append(Ledger.Row(id: ledger.rows.count, title: "row"))
    case .retouch: ledger.image[ledger.image.count / 2] &+= 1
    case .type: ledger.notes += "a"
    case .count: ledger.tally += 1
    case .spoil: ledger.isSpoiled = true
    }
  }
  .invariant("unspoiled") { !$0.isSpoiled && $0.tally < 1000 }

/// Inputs on which a plain way of working would take a time that grows with the square of their size.
extension Bench {
  func corners() throws {
    let appends = try ledgerLog("appends", [("append", 40_000), ("spoil", 1)])
    let clean = try tool(["bisect", appends, "--to", "40000"], runs: 5).nanoseconds
    let found = try tool(["bisect", appends], runs: 5, status: 1).nanoseconds
    let replay = try tool(["replay", ledgerLog("fewer", [("append", 10_000)])]).nanoseconds
    let retouch = try tool(["replay", ledgerLog("retouches", [("retouch", 1000)])]).nanoseconds
    let counts = try ledgerLog(
      "counts", Array(repeating: [("count", 1), ("type", 1)], count: 1000).flatMap { $0 })
    let shrink = try tool(["shrink", counts, "-o", "-"], runs: 1, status: 1).nanoseconds
    table(
      "Large and growing states",
      [
        ["bisect, 40,000 appends, nothing found", duration(clean)],
        ["bisect, 40,000 appends, a finding at the end", duration(found)],
        ["replay, 10,000 appends", duration(replay)],
        ["replay, one byte edited in 1 MiB of Data, a step", duration(retouch / 1000)],
        ["shrink, where 1,000 of 2,000 actions must stay", duration(shrink)],
      ] + (try movesBack()))
  }

  private func movesBack() throws -> [[String]] {
    let feed = try log(.feed, 100_000)
    let opening = try tool(["debug", feed]).nanoseconds
    let commands = try write("goto end\n" + String(repeating: "back\n", count: 100), to: "commands")
    let moves = try tool(["debug", feed], pipingIn: commands).nanoseconds
    return [
      ["debug, 100,000 actions on a class state, to open", duration(opening)],
      ["the same, with a move to the end and 100 moves back", duration(moves)],
    ]
  }

  private func ledgerLog(_ name: String, _ runs: [(action: String, count: Int)]) throws -> String {
    let records = runs.map { String(repeating: "{\"\($0.action)\":{}}\n", count: $0.count) }
    return try write(
      "{\"refold\":2,\"feature\":\"ledger\"}\n" + records.joined(), to: name + ".ndjson")
  }

  private func write(_ text: String, to name: String) throws -> String {
    try File("\(folder)/\(name)", for: .creating(permissions: 0o600)).write(text)
    return "\(folder)/\(name)"
  }
}

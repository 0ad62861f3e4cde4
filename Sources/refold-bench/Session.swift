import RefoldLog

enum Workload {
  case transfer, app, feed, rows, table, editor, chat
  /// Ends with a transfer to the account that it comes from.
  case failingTransfer

  var feature: String { self == .failingTransfer ? "transfer" : "\(self)" }
}

/// An endless, seeded run of plausible actions.
struct Session {
  private let workload: Workload
  private var random: SeededGenerator
  private var pending: [Draft] = []
  private var accounts: [String] = []
  private var count: Int = 0

  init(_ workload: Workload, seed: UInt64) {
    self.workload = workload
    self.random = SeededGenerator(seed: seed)
    accounts = (0..<5).map { account(number: $0) }
  }

  mutating func next(remaining: Int) -> Draft {
    if workload == .failingTransfer, remaining < 4 {
      let ending = [
        Draft(name: "submitTransfer"), Draft(name: "selectToAccount", payload: accounts[0]),
        Draft(name: "selectFromAccount", payload: accounts[0]),
        Draft(name: "transferFailed", payload: "{\"unknown\":{}}"),
      ]
      return ending[remaining]
    }
    if pending.isEmpty { pending = episode().reversed() }
    count += 1
    return pending.removeLast()
  }

  private mutating func pick(_ limit: Int) -> Int { Int(random.next() % UInt64(limit)) }

  private mutating func money() -> String { "\(1 + pick(900_000)).\(10 + pick(90))" }

  private mutating func account(number: Int) -> String {
    let name = ["Main", "Savings", "Oszczędności", "Travel ✈️", "Rent and utilities"][number]
    return "{\"id\":\"PL6110901014000007121\(number)\",\"name\":\"\(name)\",\"balance\":\(money())}"
  }

  private mutating func episode() -> [Draft] {
    switch workload {
    case .transfer, .failingTransfer:
      return transfer()
    case .app:
      let nested = transfer().map {
        Draft(name: "transfer", payload: String(Shape.codable.record($0, number: 0).dropLast()))
      }
      return [Draft(name: "push", payload: "{\"transfer\":{}}")] + nested + [Draft(name: "pop")]
    case .feed:
      let posts = (0..<20).map {
        "{\"id\":\(count / 10 + $0),\"title\":\"A post about reducers\",\"likes\":\(pick(10) == 0 ? 1 : 0)}"
      }
      return [
        Draft(name: "refresh"), Draft(name: "loaded", payload: "[\(posts.joined(separator: ","))]"),
      ]
    case .rows, .table:
      return [Draft(name: "toggle"), Draft(name: "increment", payload: "\(pick(10_000))")]
    case .chat:
      let words = (0..<3 + pick(20)).map { _ in
        ["tea ", "später ", "👍 ", "tomorrow morning "][pick(4)]
      }
      return words.map { Draft(name: "type", payload: "\"\($0)\"") } + [
        Draft(name: "fail", payload: "\(pick(3))"),
        Draft(
          name: "post", payload: "{\"room\":\"room-\(pick(8))\",\"text\":\"\(words.joined())\"}"),
        Draft(name: "react", payload: pick(2) == 0 ? "\"like\"" : "\"laugh\""),
      ]
    case .editor:
      let id = "\"\(ActionContext(now: Date(), seed: UInt64(pick(40))).uuid())\""
      let point =
        "{\"id\":\(id),\"x\":\(Double(pick(9999)) / 8),\"y\":\(Double(pick(9999)) / 3),\"at\":\(820_000_000 + count).5}"
      return [
        Draft(name: "select", payload: id), Draft(name: "place", payload: point),
        Draft(name: "tag", payload: "\"tag-\(pick(12))\""),
        Draft(name: pick(6) == 0 ? "undo" : "deselect"),
      ]
    }
  }

  private mutating func transfer() -> [Draft] {
    var drafts: [Draft] = []
    if count == 0 || pick(3) == 0 {
      drafts += [
        Draft(name: "loadAccounts"),
        Draft(name: "accountsLoaded", payload: "[\(accounts.joined(separator: ","))]"),
      ]
    }
    let source = pick(5)
    drafts.append(Draft(name: "selectFromAccount", payload: accounts[source]))
    drafts.append(Draft(name: "selectToAccount", payload: accounts[(source + 1 + pick(4)) % 5]))
    let amount = money()
    let typed = (1...amount.count).map { String(amount.prefix($0)) }.filter { !$0.hasSuffix(".") }
    drafts += typed.map { Draft(name: "updateAmount", payload: $0) }
    if pick(5) == 0 {
      drafts += [
        Draft(name: "submitTransfer"),
        Draft(name: "transferFailed", payload: "{\"networkError\":{}}"), Draft(name: "resetError"),
      ]
    }
    accounts[source] = account(number: source)
    return drafts + [
      Draft(name: "submitTransfer"),
      Draft(
        name: "transferCompleted", payload: "{\"id\":\"tx-\(random.next())\",\"amount\":\(amount)}"),
    ]
  }
}

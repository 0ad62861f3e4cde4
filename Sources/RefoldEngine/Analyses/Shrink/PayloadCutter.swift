/// Takes out of a shrunk log's payloads and starting state whatever its failure does not need.
struct PayloadCutter {
  /// Where nearly everything must stay, this bounds the time. The largest parts are tried first.
  private static let mostRefusals: Int = 1000
  /// A shorter text is left whole, so that the log stays readable.
  private static let longestText: Int = 80

  private let records: [Draft]
  private let stillFails: (String) throws -> Bool
  private var refusalCount: Int = 0

  /// Edits `records` in place.
  static func cut(_ records: [Draft], stillFails: @escaping (String) throws -> Bool) throws {
    var cutter = PayloadCutter(records: records, stillFails: stillFails)
    try cutter.cutMembers(of: records[0]) { $0 == "state" }
    let starts =
      records[0].members.filter { $0.key == "state" } + records.dropFirst().flatMap(\.members)
    var pending = starts.map { (node: $0.value, size: $0.value.size) }
    while cutter.refusalCount < mostRefusals,
      let place = pending.indices.max(by: { pending[$0].size < pending[$1].size })
    {
      let node = pending.remove(at: place).node
      try cutter.cutMembers(of: node) { _ in true }
      try cutter.cutText(of: node)
      pending += node.members.map { ($0.value, $0.value.size) }.filter { $0.1 > 1 }
    }
  }

  private mutating func cutMembers(of node: Draft, where mayGo: (String?) -> Bool) throws {
    try node.members.filter { mayGo($0.key) }.offerInHalves { run in
      let (before, going) = (node.members, Set(run.map { ObjectIdentifier($0.value) }))
      node.members.removeAll { going.contains(ObjectIdentifier($0.value)) }
      if try isAcceptable() { return true }
      node.members = before
      return false
    }
  }

  private mutating func cutText(of node: Draft) throws {
    // A multiple of four keeps Base64 whole.
    while let text = node.text, text.count > Self.longestText {
      for length in [8, text.count / 8 * 4] {
        node.content = .text(String(text.prefix(length)))
        if try isAcceptable() { break }
        node.content = .text(text)
      }
      if node.text == text { return }
    }
  }

  private mutating func isAcceptable() throws -> Bool {
    guard refusalCount < Self.mostRefusals else { return false }
    if try stillFails(Draft.log(of: records)) { return true }
    refusalCount += 1
    return false
  }
}

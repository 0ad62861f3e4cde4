/// The nodes that a search sets out from.
struct Seeds {
  /// Past this step a log gives only actions to try, and no more states.
  private static let deepestStep: Int = Journal.longestPath / 2

  private(set) var starts: [Int32] = []
  /// The states along the logs.
  private(set) var reached: [Int32] = []

  /// Follows each log, and hands its actions to the guesser.
  init(
    from logs: [LogReference], in context: JobContext, with explorer: Explorer, followsLogs: Bool
  ) throws {
    let tree = explorer.tree
    for (number, log) in logs.enumerated() {
      try tree.start(asLog: number)
      explorer.journal[.isShortest] = 1
      try explorer.noteFailures(afterBreaking: 0)
      explorer.journal[.isShortest] = 0
      starts.append(tree.keep(after: -1))
      if followsLogs { try follow(Log(log, in: context), with: explorer) }
    }
  }

  private mutating func follow(_ log: Log, with explorer: Explorer) throws {
    let (tree, reader) = (explorer.tree, log.makeReader(isAside: true))
    let checker = LegalityChecker(Legality(answerNames: []), following: tree.declared)
    var (node, stamp, number, isFollowing) = (starts[starts.count - 1], Stamp(), 0, true)
    var objections: Set<Int> = []
    while let event = try? reader.next() {
      guard event.isStep else { continue }
      number += 1
      guard case .action(let action) = event else {
        isFollowing = false
        continue
      }
      stamp.advance(to: reader.latest, number: number)
      guard number <= 10 * Self.deepestStep else { break }
      let id = tree.table.id(of: action, from: .recorded)
      if let id { explorer.guesser.add(recorded: id) }
      guard isFollowing, number <= Self.deepestStep, let id else {
        isFollowing = false
        continue
      }
      let (pinned, name) = (tree.table.pinning(id, to: stamp), tree.table[id].name)
      try tree.announce(pinned)
      if try checker.admit(action, atLine: reader.latest.line), objections.insert(name).inserted {
        try explorer.journal.add(
          .note(
            .narrowerThanApp(
              file: log.name, line: reader.latest.line, action: tree.table.names[name].string)))
      }
      isFollowing = try explorer.take((pinned, SearchTree.unprompted))
      guard isFollowing else { continue }
      try checker.startEffects(of: tree.table[id].slot, atLine: reader.latest.line)
      // The log's answers are not the declared values, so only the checker knows what is pending.
      tree.here.pending = SearchTree.Pending()
      for effect in checker.pending.suffix(SearchTree.Pending.limit) {
        _ = tree.here.pending.add(effect.effect)
      }
      node = tree.keep(after: node)
      reached.append(node)
    }
    guard let end = stamp.now, end.sinceReferenceDate > tree.timeBase?.sinceReferenceDate ?? 0
    else { return }
    tree.timeBase = end
    try explorer.journal.add(.timeBase(end))
  }
}

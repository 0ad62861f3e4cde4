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
    let world = explorer.world
    for (number, log) in logs.enumerated() {
      try world.start(asLog: number)
      explorer.journal[.isShortest] = 1
      try explorer.noteFailures(afterBreaking: 0)
      explorer.journal[.isShortest] = 0
      starts.append(world.keep(after: -1))
      if followsLogs { try follow(Log(log, in: context), with: explorer) }
    }
  }

  private mutating func follow(_ log: Log, with explorer: Explorer) throws {
    let (world, reader) = (explorer.world, log.makeReader(isAside: true))
    let referee = Referee(Legality(answerNames: []), following: world.playbook)
    var (node, stamp, number, isFollowing) = (starts[starts.count - 1], Stamp(), 0, true)
    var objections: Set<Int> = []
    while let event = try? reader.next() {
      if case .gap = event { isFollowing = false }
      guard case .action(let action) = event else { continue }
      number += 1
      stamp.advance(to: reader.latest, number: number)
      guard number <= 10 * Self.deepestStep else { break }
      let id = world.table.id(of: action, from: .recorded)
      if let id { explorer.guesser.add(recorded: id) }
      guard isFollowing, number <= Self.deepestStep, let id else {
        isFollowing = false
        continue
      }
      let (pinned, name) = (world.table.pinning(id, to: stamp), world.table[id].name)
      try world.announce(pinned)
      if try referee.admit(action, atLine: reader.latest.line), objections.insert(name).inserted {
        try explorer.journal.add(
          .note(
            .narrowerThanApp(
              file: log.name, line: reader.latest.line, action: world.table.names[name].string)))
      }
      isFollowing = try explorer.take((pinned, World.unprompted))
      guard isFollowing else { continue }
      try referee.startEffects(of: world.table[id].slot, atLine: reader.latest.line)
      // The log's answers are not the declared values, so only the referee knows what is pending.
      world.here.pending = World.Pending()
      for effect in referee.pending.suffix(World.Pending.limit) {
        _ = world.here.pending.add(effect.effect)
      }
      node = world.keep(after: node)
      reached.append(node)
    }
    guard let end = stamp.now, end.sinceReferenceDate > world.timeBase?.sinceReferenceDate ?? 0
    else { return }
    world.timeBase = end
    try explorer.journal.add(.timeBase(end))
  }
}

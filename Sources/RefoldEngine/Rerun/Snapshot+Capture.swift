extension Snapshot {
  /// A state without its properties.
  init(of live: Value, numbering: Numbering) throws {
    let arena = Arena()
    self.init(try arena.capture(live, numbering: numbering), in: arena)
  }

  /// The state that a state file holds, with its properties.
  static func of(_ feature: AnyFeature, inFile input: Input, in context: JobContext) throws
    -> Snapshot
  {
    let tracker = ActivityTracker(through: input.name, in: context)
    if let halt = context.knownHalt { throw halt.named(in: feature).problem(action: nil) }
    let start = try LogStart(of: feature, inFile: input)
    let live = try tracker.during(.startingState) { try start.makeLive() }
    var snapshot = Snapshot()
    try withExtendedLifetime(live) {
      try snapshot.capture(live, after: nil, properties: feature.properties, tracker: tracker)
    }
    return snapshot
  }

  /// - Parameters:
  ///   - previous: An earlier capture, whose unchanged parts need no second look.
  ///   - keeper: An arena to add to, in place of the snapshot's own.
  mutating func capture(
    _ live: LiveState, after previous: Value?, keptIn keeper: Unretained<Arena>? = nil,
    properties declared: [AnyFeature.Property], tracker: ActivityTracker
  ) throws {
    let state = live.state
    try Unretained(live.numbering).use { numbering in
      numbering.beginState()
      try refill(in: keeper) { try $0.capture(state, after: previous, numbering: numbering) }
      properties = try unretainedArena.use { arena in
        try arena.list(count: declared.count) { index in
          try tracker.enter(.property(index))
          defer { tracker.leave() }
          let value = try Unretained(declared[index].getter).use {
            try $0.captured(from: state.slot, in: arena, numbering: numbering)
          }
          return Property(name: declared[index].name, value: value)
        }
      }
    }
  }
}

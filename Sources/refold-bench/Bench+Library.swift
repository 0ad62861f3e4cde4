import Examples
import RefoldEngine
import RefoldReflection
import Transfer

/// Timings inside one process.
extension Bench {
  func library() throws {
    var rows: [[String]] = []
    for count in [10, 10_000, 1_000_000] {
      let url = URL(fileURLWithPath: try log(.transfer, count))
      let replay = try median(of: 3) { _ = try transferFeature.replay(url) }
      let bisect = try median(of: 3) { _ = try transferFeature.bisect(url) }
      rows += [
        ["replay, \(grouped(count)) actions", duration(replay)],
        ["bisect, \(grouped(count)) actions", duration(bisect)],
      ]
    }
    // `Fixtures.check` is this call; the benchmark cannot link the test frameworks that it reports to.
    let (fixtures, features) = (try makeFixtures(), [transferFeature.erased])
    let check = try median(of: 3) {
      _ = try FixtureCheck(with: LocalRunner(JobContext(features: features))).run(on: [fixtures])
    }
    table("RefoldTesting", rows + [["check, 1,000 fixtures of 100", duration(check)]])
    table("Parts", try diffs() + [timeTravel()])
  }

  private func diffs() throws -> [[String]] {
    var random = SeededGenerator(seed: seed)
    return [
      ["diff, 10,000 rows, none touched", try diff(of: Rows()) { $0.isEditing.toggle() }],
      [
        "diff, 10,000 rows, one edited",
        try diff(of: Rows()) { $0.rows[Int(random.next() % 10_000)].count += 1 },
      ],
      ["diff, 10,000 rows, shuffled", try diff(of: Rows()) { $0.rows.shuffle(using: &random) }],
      [
        "diff, 10,000-row dictionary, one edited",
        try diff(of: Table()) { $0.rows[Int(random.next() % 10_000)]?.count += 1 },
      ],
    ]
  }

  /// The median time to snapshot a state after `edit`, and diff it with the snapshot before.
  private func diff<State>(of initial: State, edit: (inout State) -> Void) throws -> String {
    var state = initial
    var arenas = (old: Arena(), new: Arena())
    var old = arenas.old.store(state)
    let differ = Differ()
    let numbering = Numbering()
    let times = try (0..<51).map { _ in
      edit(&state)
      return try median(of: 1) {
        differ.reset()
        arenas.new.reset()
        let new = try withUnsafePointer(to: &state) {
          try arenas.new.capture(
            Value(layout: old.layout, in: Slot($0)), after: old, numbering: numbering)
        }
        differ.addChanges(from: old, to: new)
        (old, arenas) = (new, (arenas.new, arenas.old))
      }
    }
    return duration(times.sorted()[times.count / 2])
  }

  private func timeTravel() throws -> [String] {
    let context = JobContext(features: [transferFeature.erased])
    let reference = LogReference(.files([try log(.transfer, 1_000_000, shape: .recorded)]))
    let timeline = try Timeline.of(
      LocalRunner(context).script(of: reference), in: reference, context: context)
    _ = try timeline.survey(isEdited: false)
    var random = SeededGenerator(seed: seed)
    let times = try (0..<100).flatMap { _ in
      let step = 1 + Int(random.next() % 1_000_000)
      return try [step, step - 1].map { step in
        try median(of: 1) { try timeline.visit(step...step) { _ in true } }
      }
    }
    return ["debug, 1M actions, slowest of 200 goto and back", duration(times.max() ?? 0)]
  }
}

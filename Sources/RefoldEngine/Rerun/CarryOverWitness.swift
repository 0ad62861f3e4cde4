/// Notices when passes over one log in one process disagree, as they do if a singleton, a static
/// counter or a cache carries something over.
///
/// It keeps the states of the first few steps, then of ever fewer, and of each pass's last. Dates and
/// UUIDs are left out: they differ in a fresh process too.
final class CarryOverWitness {
  /// What passes over one log have been seen to do.
  private final class Testimony: RerunObserver {
    var passCount: Int = 0
    /// That of the latest pass, which keeps it alive.
    weak var live: LiveState?
    private var states: [Int: Snapshot] = [:]
    private let layout: Layout
    private let numbering: Numbering = Numbering()

    init(of feature: AnyFeature) throws {
      var options = try feature.layoutOptions()
      options.leavesOutFreshValues = true
      layout = .of(feature.stateType, options)
    }

    func willReduce(_ action: Slot, atLine line: Int) {}

    func didReach(step: Int, isLast: Bool) throws {
      guard isLast || step < 16 || step.nonzeroBitCount == 1, let live else { return }
      // A state that cannot be captured is refused by whatever needs to show it.
      guard
        let state = try? Snapshot(
          of: Value(layout: layout, in: live.state.slot), numbering: numbering)
      else { return }
      guard let earlier = states[step] else {
        states[step] = state
        return
      }
      let paths = StateDiff(from: earlier, to: state).generalizedPaths
      if !paths.isEmpty { throw RefoldError(.carriedOver(step: step, paths: paths)) }
    }
  }

  private var testimonies: [(log: LogReference, testimony: Testimony)] = []

  func passCount(over log: LogReference) -> Int { testimony(on: log)?.passCount ?? 0 }

  func observer(of rerun: Rerun, in log: Log) throws -> any RerunObserver {
    let known = testimony(on: log.reference)
    let testimony = try known ?? Testimony(of: log.feature)
    if known == nil { testimonies.append((log.reference, testimony)) }
    testimony.passCount += 1
    testimony.live = rerun.live
    return testimony
  }

  private func testimony(on log: LogReference) -> Testimony? {
    testimonies.first { $0.log == log }?.testimony
  }
}

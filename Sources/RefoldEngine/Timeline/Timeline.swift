/// A script's steps, to be visited in any order within one process.
///
/// Going back means folding forward again: from a copy of an earlier state where a copy is
/// independent, and from the start where the state holds objects. The latest steps are kept, so a few
/// moves back need neither. Only the first pass in a process is sure to be right, so it leaves digests,
/// and every later pass must match them. One that does not throws, and the visit can then be made in a
/// fresh process.
package final class Timeline {
  private static let mostBookmarks: Int = 256
  private static let mostRecentSteps: Int = 128

  package let log: Log
  private let script: Script
  private let bookmarkSpacing: Int
  private var bookmarks: [Bookmark] = []
  /// Of each step's changes.
  private var digests: [UInt64] = []
  /// Of the whole state, at the steps that would have a bookmark if it could be copied.
  private var stateDigests: [Int: Fingerprint] = [:]
  /// Steps in a row, up to the one that was folded last. Only a state with no bookmarks has any.
  private var recent: ArraySlice<Step> = []
  private var passCount: Int = 0
  /// The latest pass, and the step at which it has paused.
  private var paused: (pass: Pass, steps: any StepSource, step: Step)?

  private init(of script: Script, in log: Log) {
    self.log = log
    self.script = script
    self.bookmarkSpacing = max(16, script.count / Self.mostBookmarks + 1)
  }

  /// The timeline that an earlier job left in this process, or else a new one.
  package static func of(_ script: Script, in log: LogReference, context: JobContext) throws
    -> Timeline
  {
    if let known = context.timeline, known.script == script { return known }
    let timeline = Timeline(of: script, in: try Log(log, in: context))
    timeline.passCount = context.timeline == nil ? 0 : 1
    context.timeline = timeline
    return timeline
  }

  package func state(atStep number: Int) throws -> ReachedState? {
    try fold(number...number) { _ in false }
    return paused.map { ReachedState(snapshot: $0.step.diff.after, steps: $0.steps) }
  }

  /// Makes the first pass, to the end.
  ///
  /// - Parameter isEdited: If not, the log itself is read, with its checkpoints.
  package func survey(isEdited: Bool) throws -> (verdict: Verdict, divergences: [Int]) {
    let steps = isEdited ? try log.rerun(script, Self.options) : try log.steps(Self.options)
    let pass = Pass(over: steps, Self.options)
    passCount += 1
    var divergences: [Int] = []
    try pass.forEachStep { step in
      if step.kind == .divergence {
        divergences.append(step.number)
      } else {
        try note(step, of: steps)
      }
    }
    return (try pass.finish(), divergences)
  }

  /// Lends each step in a range, which may end at a halt, until `isDone` says so.
  package func visit(_ range: ClosedRange<Int>, until isDone: (Step) throws -> Bool) throws {
    guard let first = recent.first?.number, first <= range.lowerBound,
      range.upperBound < first + recent.count
    else { return try fold(range, until: isDone) }
    _ = try recent.dropFirst(range.lowerBound - first).prefix(range.count).first(where: isDone)
  }

  /// The latest step up to `last` of which `isWanted` is true.
  package func lastStep(through last: Int, where isWanted: (Step) throws -> Bool) throws -> Int? {
    var end = last
    while end >= 0 {
      let start = bookmark(before: end).map { $0.stepNumber + 1 } ?? 0
      var found: Int?
      try visit(start...end) { step in
        if try isWanted(step) { found = step.number }
        return false
      }
      if found != nil { return found }
      end = start - 1
    }
    return nil
  }

  private static var options: Pass.Options {
    var options = Pass.Options(.changes)
    options.measuresTime = true
    return options
  }

  private func fold(_ range: ClosedRange<Int>, until isDone: (Step) throws -> Bool) throws {
    if let step = paused?.step, step.number == range.lowerBound {
      if try isDone(step) || range.count == 1 { return }
    }
    let (pass, steps) = try takePass(toReach: range.lowerBound)
    var last: Step?
    try pass.run(until: { step in
      try note(step, of: steps)
      guard step.number >= range.lowerBound, try isDone(step) || step.number == range.upperBound
      else { return false }
      last = step.kept()
      return true
    })
    paused = last.map { (pass, steps, $0) }
  }

  private func takePass(toReach number: Int) throws -> (Pass, any StepSource) {
    let bookmark = bookmark(before: number)
    let start = bookmark?.stepNumber ?? 0
    let mark = stateDigests.keys.filter { $0 > start && $0 < number - Self.mostRecentSteps }.max()
    if let (pass, steps, step) = paused.take(), ((mark ?? start)...number).contains(step.number) {
      return (pass, steps)
    }
    passCount += 1
    recent = []
    let steps =
      log.isRecorded
      ? try log.steps(Self.options) : try log.rerun(script, Self.options, resuming: bookmark)
    let pass = Pass(over: steps, Self.options)
    if let mark { try hurry(pass, toStep: mark) }
    return (pass, steps)
  }

  /// Diffs nothing up to a step with a digest of its state.
  private func hurry(_ pass: Pass, toStep mark: Int) throws {
    pass.detail = .failures
    try pass.run(until: { $0.number == mark })
    pass.detail = Self.options.detail
    guard try pass.snapshot()?.steadyFingerprint == stateDigests[mark] else {
      throw RefoldError(.carriedOver(step: mark, paths: []))
    }
  }

  private func bookmark(before number: Int) -> Bookmark? {
    bookmarks[..<bookmarks.partitionPoint { $0.stepNumber < number }].last
  }

  private func note(_ step: Step, of steps: any StepSource) throws {
    let digest = step.digest
    if passCount == 1 {
      digests.append(digest)
      if step.number % bookmarkSpacing == 0, step.isCompletedAction {
        mark(step, of: (steps as? Rerun)?.live)
      }
    } else if step.number >= digests.count || digests[step.number] != digest {
      throw RefoldError(.carriedOver(step: step.number, paths: step.diff.generalizedPaths))
    }
    // Keeping a step costs new memory for the next, so the first pass keeps only its last ones.
    guard !stateDigests.isEmpty, passCount > 1 || step.number > script.count - Self.mostRecentSteps
    else { return }
    recent.append(step.kept())
    if recent.count > Self.mostRecentSteps { recent.removeFirst() }
  }

  private func mark(_ step: Step, of live: LiveState?) {
    if let live, live.isCopyable {
      bookmarks.append(Bookmark(live: LiveState(copying: live), stepNumber: step.number))
    } else {
      stateDigests[step.number] = step.diff.after.steadyFingerprint
    }
  }
}

extension Step {
  /// Stands for what the step did, dates and UUIDs aside.
  fileprivate var digest: UInt64 {
    var fingerprint = kind == .start ? diff.after.steadyFingerprint : Fingerprint()
    fingerprint.add(word: UInt64(failures.count))
    fingerprint.addSteadyParts(of: diff.changes, using: diff.arena)
    return fingerprint.first
  }
}

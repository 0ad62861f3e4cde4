/// A script's steps, to be visited in any order within one process.
///
/// Going back means folding forward again: from a copy of an earlier state where a copy is
/// independent, and from the start where the state holds objects. Only the first pass in a process
/// is sure to be right, so it leaves a digest of each step, and every later pass must match them. One
/// that does not throws, and the visit can then be made in a fresh process.
package final class Timeline {
  private static let mostBookmarks: Int = 256

  package let log: Log
  private let script: Script
  private let bookmarkSpacing: Int
  private var bookmarks: [Bookmark] = []
  private var digests: [Int] = []
  private var passCount: Int = 0
  /// The latest pass, and the step at which it has paused.
  private var paused: (pass: Pass, step: Step)?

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

  /// The live state, which is that of the step that was visited last.
  package var live: LiveState? { paused?.pass.live }

  /// Makes the first pass, to the end.
  ///
  /// - Parameter isEdited: If not, the log itself is read, with its checkpoints.
  package func survey(isEdited: Bool) throws -> (verdict: Verdict, divergences: [Int]) {
    var pass = isEdited ? try log.pass(over: script, Self.options) : try log.pass(Self.options)
    passCount += 1
    let live = pass.live
    var divergences: [Int] = []
    try pass.forEachStep { step in
      if step.kind == .divergence {
        divergences.append(step.number)
      } else {
        try note(step, of: live)
      }
    }
    return (try pass.finish(), divergences)
  }

  /// Lends each step in a range, which may end at a halt, until `isDone` says so.
  package func visit(_ range: ClosedRange<Int>, until isDone: (Step) throws -> Bool) throws {
    if let step = paused?.step, step.number == range.lowerBound {
      if try isDone(step) || range.count == 1 { return }
    }
    var pass = try takePass(toReach: range.lowerBound)
    let live = pass.live
    var last: Step?
    try pass.run(until: { step in
      try note(step, of: live)
      guard step.number >= range.lowerBound, try isDone(step) || step.number == range.upperBound
      else { return false }
      last = step.kept()
      return true
    })
    paused = last.map { (pass, $0) }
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

  private func takePass(toReach number: Int) throws -> Pass {
    let bookmark = bookmark(before: number)
    if let (pass, step) = paused.take(),
      ((bookmark?.stepNumber ?? 0)...number).contains(step.number)
    {
      return pass
    }
    passCount += 1
    return try log.pass(over: script, Self.options, resuming: bookmark)
  }

  private func bookmark(before number: Int) -> Bookmark? {
    bookmarks[..<bookmarks.partitionPoint { $0.stepNumber < number }].last
  }

  private func note(_ step: Step, of live: LiveState) throws {
    let digest = step.steadyDigest
    guard passCount == 1 else {
      if step.number < digests.count, digests[step.number] == digest { return }
      throw RefoldError(.carriedOver(step: step.number, paths: step.diff.generalizedPaths))
    }
    digests.append(digest)
    if step.number % bookmarkSpacing == 0, step.kind == .action, step.halt == nil, live.isCopyable {
      bookmarks.append(Bookmark(live: LiveState(copying: live), stepNumber: step.number))
    }
  }
}

extension Step {
  /// Stands for what the step did, dates and UUIDs aside.
  fileprivate var steadyDigest: Int {
    let start = kind == .start ? diff.after.steadyDigest : failures.count
    return diff.changes.reduce(start) { $0 &+ $1.steadyDigest(in: diff.arena) }
  }
}

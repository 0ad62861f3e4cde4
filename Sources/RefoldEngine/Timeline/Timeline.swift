/// A log that can be stepped through in both directions, and edited to see what would have been.
///
/// Going back means folding forward again: from a copy of an earlier state where a copy is
/// independent, and from the start where the state holds objects.
package final class Timeline {
  private enum Edit {
    case removed(Script.Entry, step: Int)
    case inserted(step: Int)
  }

  private static let mostBookmarks: Int = 256

  package private(set) var script: Script
  /// Where the reducer would trap. The timeline ends just before it.
  package private(set) var crash: Crash?
  /// The steps after which the unedited log's checkpoints differ from the replay.
  package private(set) var divergences: [Int] = []
  private let findCrash: (Script) throws -> Crash?
  private var fold: Fold
  private var bookmarks: [LiveState] = []
  private var edits: [Edit] = []

  /// - Parameter findCrash: Folds a script somewhere that a trap does no harm.
  package init(of log: Log, findCrash: @escaping (Script) throws -> Crash?) throws {
    self.script = try Script(of: log)
    self.findCrash = findCrash
    self.fold = try log.fold(script.reader(after: 0), from: log.initialState(), Self.options)
    try survey()
    try move(to: 0)
  }

  package var log: Log { script.log }
  /// The current step, with its changes.
  package var step: Step { fold.step }
  package var position: Int { fold.step.number }
  package var lastStep: Int { crash.map { $0.step - 1 } ?? script.entries.count }
  package var isEdited: Bool { !edits.isEmpty }

  package func snapshot() throws -> Snapshot { try fold.snapshot() }

  /// The state at any step, without moving.
  package func snapshot(at number: Int) throws -> Snapshot {
    guard number <= lastStep else { throw RefoldError(.noSuchStep(number, last: lastStep)) }
    let fold = try makeFold(before: number)
    try bring(fold, to: number)
    return try fold.snapshot()
  }

  package func wholeState(in arena: Arena) throws -> Value { try fold.wholeState(in: arena) }

  package func move(to number: Int) throws {
    guard (0...lastStep).contains(number) else {
      throw RefoldError(.noSuchStep(number, last: lastStep))
    }
    let isNearest = position < number && position >= bookmark(before: number)?.stepNumber ?? 0
    if !isNearest { fold = try makeFold(before: number) }
    try bring(fold, to: number)
  }

  /// The first step at a moment, or the last of all if the log ends before it.
  package func stepNumber(at moment: Moment) throws -> Int {
    if case .step(let number) = moment { return number }
    guard let start = script.entries.lazy.compactMap(\.time).first,
      let interval = moment.interval(inLogStarting: start)
    else { throw RefoldError(.noTimes(file: log.name)) }
    let index = script.entries.firstIndex {
      $0.time?.sinceReferenceDate ?? -.infinity >= interval.lowerBound
    }
    return min(lastStep, index.map { $0 + 1 } ?? lastStep)
  }

  /// Moves on until `stops` says so, or to the end. Returns whether it stopped.
  package func advance(until stops: (Step) throws -> Bool) throws -> Bool {
    while position < lastStep {
      try bring(fold, to: position + 1)
      if try stops(step) { return true }
    }
    return false
  }

  /// Moves back to the latest earlier step at which `stops` says so, or to step 0.
  package func retreat(until stops: (Step) throws -> Bool) throws -> Bool {
    var end = position - 1
    while end >= 0 {
      let start = bookmark(before: end).map { $0.stepNumber + 1 } ?? 0
      var found: Int?
      try visit(start...end) { if try stops($0) { found = $0.number } }
      if let found {
        try move(to: found)
        return true
      }
      end = start - 1
    }
    try move(to: 0)
    return false
  }

  /// Shows `body` each step in a range, without moving. The range may end at the crash.
  package func visit(_ range: ClosedRange<Int>, _ body: (Step) throws -> Void) throws {
    let fold = try makeFold(before: range.lowerBound)
    for number in range {
      try bring(fold, to: number)
      try body(fold.step)
    }
  }

  /// Drops the action at step `number`; those after it move up.
  package func skip(_ number: Int) throws {
    guard script.entries.indices.contains(number - 1) else {
      throw RefoldError(.noSuchStep(number, last: script.entries.count))
    }
    edits.append(.removed(script.entries.remove(at: number - 1), step: number))
    try refold(to: number <= position ? position - 1 : position)
  }

  /// Inserts an action after the current step, and moves to it.
  package func send(_ json: String) throws {
    let entry = try script.makeEntry(json: json)
    script.entries.insert(entry, at: position)
    edits.append(.inserted(step: position + 1))
    try refold(to: position + 1)
  }

  /// Takes back the latest edit; false if there is none.
  package func undo() throws -> Bool {
    switch edits.popLast() {
    case .removed(let entry, let number):
      script.entries.insert(entry, at: number - 1)
      try refold(to: number <= position + 1 ? position + 1 : position)
    case .inserted(let number):
      script.entries.remove(at: number - 1)
      try refold(to: number <= position ? position - 1 : position)
    case nil:
      return false
    }
    return true
  }

  private static var options: Fold.Options {
    var options = Fold.Options(.outline)
    options.measuresTime = true
    return options
  }

  private func refold(to number: Int) throws {
    try survey()
    let target = min(number, lastStep)
    fold = try makeFold(before: target)
    try bring(fold, to: target)
  }

  /// Finds any crash, and lays bookmarks up to it.
  private func survey() throws {
    crash = try findCrash(script)
    log.options.knownCrash = crash
    bookmarks = []
    divergences = []
    let fold = isEdited ? try makeFold(before: 0) : try log.fold(Fold.Options(.outline))
    let spacing = max(16, lastStep / Self.mostBookmarks + 1)
    while let event = try fold.next(), fold.step.number <= lastStep {
      if case .divergence = event {
        divergences.append(fold.step.number)
      } else if fold.step.number % spacing == 0, fold.live.isCopyable {
        bookmarks.append(LiveState(copying: fold.live))
      }
    }
  }

  private func bookmark(before number: Int) -> LiveState? {
    bookmarks[..<bookmarks.partitionPoint { $0.stepNumber < number }].last
  }

  private func makeFold(before number: Int) throws -> Fold {
    let live = try bookmark(before: number).map(LiveState.init(copying:)) ?? log.initialState()
    return try log.fold(script.reader(after: live.stepNumber), from: live, Self.options)
  }

  /// Only the step that is arrived at is diffed.
  private func bring(_ fold: Fold, to number: Int) throws {
    while fold.step.number < number {
      fold.detail = fold.step.number == number - 1 ? .changes : .outline
      guard try fold.advance() else {
        throw RefoldError(.noSuchStep(number, last: fold.step.number))
      }
    }
    if number == 0 {
      _ = try fold.snapshot()
    } else {
      fold.step.facts.line = script.entries[number - 1].line
    }
  }
}

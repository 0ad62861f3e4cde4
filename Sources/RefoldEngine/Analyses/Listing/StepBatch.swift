/// Some steps in a row, with their states, whose changes are yet to be found.
final class StepBatch {
  private struct State {
    let value: Value
    let properties: BorrowedArray<Snapshot.Property>
  }

  /// What differs from step to step. It holds no reference, so copying it counts none.
  private struct Entry {
    let number: Int
    let stamp: Stamp
    let nanoseconds: Int?
    var action: NamedAction?
    let state: State
  }

  private static let mostSteps: Int = 512
  /// Each state may have its own copy of a large array. Copying takes time, so a bound on the
  /// time is one on memory too.
  private static let mostNanoseconds: Int = 400_000

  /// Owns the states and the actions.
  @exclusivity(unchecked) private(set) var arena: Arena = Arena()
  let text: ByteBuffer = ByteBuffer()
  private var start: State?
  @exclusivity(unchecked) private var startTime: Int = 0
  @exclusivity(unchecked) private var entries: PlainList<Entry> = PlainList()
  @exclusivity(unchecked) private var failures: [Int: [Failure]] = [:]

  var count: Int { entries.count }

  /// In nanoseconds a step; `nil` while there is room for more.
  var paceIfFull: Int? {
    // Reading the clock takes as long as a small reducer does.
    guard count % 32 == 0 || count.nonzeroBitCount == 1 else { return nil }
    let age = Stopwatch.now - startTime
    return count == Self.mostSteps || age > Self.mostNanoseconds ? age / count : nil
  }

  /// Empties it, and adds a step whose states are in other arenas.
  func begin(with step: Step) {
    if !releaseValues() { arena = Arena() }
    arena.claimUnusedMemory()
    entries.removeAllAndClaimMemory()
    text.drain()
    failures = [:]
    startTime = Stopwatch.now
    start = copy(of: step.diff.before)
    add(step, leadingTo: copy(of: step.diff.after))
  }

  /// - Precondition: The step's new state is in this batch's arena.
  func add(_ step: Step) {
    add(
      step, leadingTo: State(value: step.diff.after.state, properties: step.diff.after.properties))
  }

  func spell(with makeWriter: StepBacklog.WriterMaker) {
    guard var previous = start else { return }
    let write = makeWriter(text)
    var step = Step(.action, number: 0)
    for index in 0..<entries.count {
      step.number = entries[index].number
      step.stamp = entries[index].stamp
      step.nanoseconds = entries[index].nanoseconds
      step.action = entries[index].action
      if !failures.isEmpty { step.failures = failures[step.number] ?? [] }
      step.diff.forgetChanges()
      step.diff.before.state = previous.value
      step.diff.before.properties = previous.properties
      previous = entries[index].state
      step.diff.after.state = previous.value
      step.diff.after.properties = previous.properties
      step.diff.findChanges()
      write(step)
    }
    // They are in this core's cache now.
    releaseValues()
  }

  /// Returns false while the pass still has its latest state in the arena.
  @discardableResult
  private func releaseValues() -> Bool {
    guard isKnownUniquelyReferenced(&arena) else { return false }
    arena.reset()
    return true
  }

  private func copy(of snapshot: Snapshot) -> State {
    let properties = snapshot.properties
    return State(
      value: arena.copy(snapshot.state),
      properties: arena.list(count: properties.count) {
        Snapshot.Property(name: properties[$0].name, value: arena.copy(properties[$0].value))
      })
  }

  private func add(_ step: Step, leadingTo state: State) {
    let action = step.action.map { action in
      var kept = action
      kept.payload = Unretained(arena).use { action.payload.map($0.copy) }
      return kept
    }
    entries.append(
      Entry(
        number: step.number, stamp: step.stamp, nanoseconds: step.nanoseconds,
        action: action, state: state))
    if !step.failures.isEmpty { failures[step.number] = step.failures }
  }
}

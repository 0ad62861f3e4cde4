/// Finds and spells the changes of a pass's steps on other threads, while the pass goes on.
///
/// The steps' entries reach the console in order, and before anything else does. An entry that a crash
/// cuts off was never delivered, so the job's next try prints it.
package final class StepBacklog {
  /// Gives a function that writes whole steps to a buffer. Both are called on any thread.
  package typealias WriterMaker = (ByteBuffer) -> (Step) -> Void

  /// Enough to even out the threads' pace.
  private static let mostBatches: Int = 8
  /// Steps that take longer may each have copied a large state, and few of those should be held.
  private static let slowStepNanoseconds: Int = 50_000

  /// How many steps it has printed itself.
  package private(set) var spelledCount: Int = 0
  private let console: Console
  private let queue: WorkQueue<StepBatch>
  /// The one that is being filled, and the same without the cost of counting references.
  private var openBatch: StepBatch?
  @exclusivity(unchecked) private var batch: Unretained<StepBatch>?
  private let keeper: StateKeeper = StateKeeper()
  private var spares: [StepBatch] = []
  /// By the numbers of the payloads' layouts.
  @exclusivity(unchecked) private var inertPayloads: PlainList<Bool?> = PlainList()

  /// `nil` unless the log's states and properties can leave the main thread.
  package init?(for log: Log, to console: Console, makeWriter: @escaping WriterMaker) {
    guard !log.isRecorded, log.stateLayout.isInert, log.properties.allSatisfy(\.layout.isInert)
    else {
      return nil
    }
    self.console = console
    self.queue = WorkQueue { WorkQueue.Worker { $0.spell(with: makeWriter) } }
  }

  /// Runs a pass until it ends or the console is closed.
  ///
  /// - Parameter print: Is given each step that cannot wait, once those before it are out.
  package func run(_ pass: Pass, otherwise print: (Step) throws -> Void) throws {
    pass.detail = .states
    console.catchUp = catchUp
    queue.startHelpers(atMost: 3)
    defer {
      console.catchUp = nil
      queue.stop()
    }
    do {
      try pass.run(lendingInPlace: { [backlog = Unretained(self)] step in
        try backlog.use { try $0.take(&step, otherwise: print) }
      })
    } catch {
      try catchUp()
      throw error
    }
    try catchUp()
  }

  /// Returns whether nobody reads any more.
  private func take(_ step: inout Step, otherwise print: (Step) throws -> Void) throws -> Bool {
    if step.isCompletedAction, isInert(step.action?.payload?.layout) {
      try add(&step)
    } else {
      try catchUp()
      if step.kind == .action, step.diff.changes.isEmpty { step.diff.findChanges() }
      try print(step)
    }
    return console.isClosed
  }

  private func add(_ step: inout Step) throws {
    guard let batch else {
      step.diff.keeper = keeper
      return beginBatch(with: step)
    }
    let pace = batch.use {
      $0.add(step)
      return $0.paceIfFull
    }
    if let pace {
      try deliver(leavingAtMost: pace < Self.slowStepNanoseconds ? Self.mostBatches : 1)
    }
  }

  private func beginBatch(with step: Step) {
    let next = spares.popLast() ?? StepBatch()
    next.begin(with: step)
    (openBatch, batch) = (next, Unretained(next))
    keeper.choose(next.arena)
  }

  private func catchUp() throws {
    try deliver(leavingAtMost: 0)
  }

  private func deliver(leavingAtMost most: Int) throws {
    // The pass must not add to an arena that another thread has been given.
    keeper.choose(nil)
    batch = nil
    if let full = openBatch.take() { queue.add(full) }
    while let done = queue.takeOldest(leavingAtMost: most) {
      spelledCount += done.count
      spares.append(done)
      try console.deliver(done.text.bytes, entryCount: done.count)
    }
  }

  @inline(__always)
  private func isInert(_ payload: Layout?) -> Bool {
    guard let payload else { return true }
    let number = payload.number
    while inertPayloads.count <= number { inertPayloads.append(nil) }
    if inertPayloads[number] == nil { inertPayloads[number] = payload.isInert }
    return inertPayloads[number] == true
  }
}

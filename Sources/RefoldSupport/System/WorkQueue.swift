/// Has other threads work on some items, and hands the items back in the order in which they came.
///
/// The owner does the work itself whenever it would otherwise wait, so no thread need ever start.
package final class WorkQueue<Item: AnyObject>: @unchecked Sendable {
  /// What one thread does with each item that it takes.
  package struct Worker {
    /// Comes first, for one item at a time and in their order.
    let inTurn: (Item) -> Void
    let work: (Item) -> Void

    package init(inTurn: @escaping (Item) -> Void = { _ in }, work: @escaping (Item) -> Void) {
      self.inTurn = inTurn
      self.work = work
    }
  }

  private struct Ticket {
    let item: Item
    var isDone: Bool = false
  }

  private let makeWorker: () -> Worker
  private let ownWorker: Worker
  private let monitor: Monitor = Monitor()
  private var tickets: [Ticket] = []
  /// How many of the tickets someone has begun.
  private var begunCount: Int = 0
  private var isTurnTaken: Bool = false
  private var isStopped: Bool = false

  /// - Parameter makeWorker: Is called once on each thread.
  package init(makeWorker: @escaping () -> Worker) {
    self.makeWorker = makeWorker
    self.ownWorker = makeWorker()
  }

  /// The helpers keep the queue alive until it is stopped.
  package func startHelpers(atMost limit: Int) {
    SystemThread.startHelpers(atMost: limit, running: help)
  }

  package func add(_ item: Item) {
    monitor.locked {
      tickets.append(Ticket(item: item))
      monitor.wakeAll()
    }
  }

  /// The oldest item, if it is done. While there are more than `most`, it is waited for.
  ///
  /// - Parameter worksAhead: Whether to begin later items meanwhile.
  package func takeOldest(leavingAtMost most: Int, worksAhead: Bool = true) -> Item? {
    monitor.locked {
      while let oldest = tickets.first {
        if oldest.isDone {
          begunCount -= 1
          return tickets.removeFirst().item
        }
        guard tickets.count > most else { break }
        if worksAhead || begunCount == 0 { workOrWait(as: ownWorker) } else { monitor.wait() }
      }
      return nil
    }
  }

  package func stop() {
    monitor.locked {
      isStopped = true
      monitor.wakeAll()
    }
  }

  private func help() {
    let worker = makeWorker()
    monitor.locked {
      while !isStopped { workOrWait(as: worker) }
    }
  }

  /// Called with the lock held.
  private func workOrWait(as worker: Worker) {
    guard begunCount < tickets.count, !isTurnTaken else { return monitor.wait() }
    let item = tickets[begunCount].item
    (begunCount, isTurnTaken) = (begunCount + 1, true)
    monitor.unlocked { worker.inTurn(item) }
    isTurnTaken = false
    monitor.wakeAll()
    monitor.unlocked { AutoreleasePool.draining { worker.work(item) } }
    if let place = tickets.firstIndex(where: { $0.item === item }) { tickets[place].isDone = true }
    monitor.wakeAll()
  }
}

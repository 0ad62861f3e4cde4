/// Has other threads work on some items, and hands the items back in the order in which they came.
///
/// The owner does the work itself whenever it would otherwise wait, so no thread need ever start.
package final class WorkQueue<Item: AnyObject>: @unchecked Sendable {
  private struct Ticket {
    let item: Item
    var isDone: Bool = false
  }

  private let work: (Item) -> Void
  private let monitor: Monitor = Monitor()
  private var tickets: [Ticket] = []
  /// How many of the tickets someone has begun.
  private var begunCount: Int = 0
  private var isStopped: Bool = false

  /// - Parameter work: Runs on any thread.
  package init(work: @escaping (Item) -> Void) {
    self.work = work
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
  package func takeOldest(leavingAtMost most: Int) -> Item? {
    monitor.locked {
      while let oldest = tickets.first {
        if oldest.isDone {
          begunCount -= 1
          return tickets.removeFirst().item
        }
        guard tickets.count > most else { break }
        workOrWait()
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
    monitor.locked {
      while !isStopped { workOrWait() }
    }
  }

  /// Called with the lock held.
  private func workOrWait() {
    guard begunCount < tickets.count else { return monitor.wait() }
    let item = tickets[begunCount].item
    begunCount += 1
    monitor.unlocked { AutoreleasePool.draining { work(item) } }
    if let place = tickets.firstIndex(where: { $0.item === item }) { tickets[place].isDone = true }
    monitor.wakeAll()
  }
}

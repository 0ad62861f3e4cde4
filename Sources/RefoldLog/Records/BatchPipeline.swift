/// Hands out decoded batches in file order, while other threads work ahead.
///
/// A thread takes its turn at the scanner, and then decodes what it got while the next thread scans.
final class BatchPipeline {
  /// A call for the next batch, which stays empty at the end of the log.
  private final class Order {
    var batch: RecordBatch?
  }

  /// Bounds memory, however far the consumer lags.
  private static let lookahead: Int = 6

  private let queue: WorkQueue<Order>
  private let spares: Locked<[RecordBatch]> = Locked([])
  private let isLive: Bool
  private let mostHelpers: Int
  private var takenCount: Int = 0

  init(scanner: RecordScanner, format: ActionFormat, usesThreads: Bool) {
    isLive = scanner.source.isLive
    mostHelpers = usesThreads && format.allowsThreads ? 3 : 0
    queue = WorkQueue { [spares] in
      let decoder = RecordDecoder(format: format)
      return WorkQueue.Worker { order in
        order.batch = scanner.nextBatch(
          reusing: spares.locked { Self.takeSpare(from: &$0, for: decoder) })
        order.batch?.filler = ObjectIdentifier(decoder)
      } work: { order in
        order.batch.map(decoder.decode)
      }
    }
    for _ in 0..<Self.lookahead { queue.add(Order()) }
  }

  deinit {
    queue.stop()
  }

  func next(recycling finished: RecordBatch?) -> RecordBatch? {
    if let finished { spares.locked { $0.append(finished) } }
    // A short log is done before a thread would have started.
    if takenCount == 2 { queue.startHelpers(atMost: mostHelpers) }
    takenCount += 1
    defer { queue.add(Order()) }
    // Waiting on a quiet pipe would hold up a batch that a helper is about to finish.
    return queue.takeOldest(leavingAtMost: 0, worksAhead: !isLive)?.batch
  }

  /// A thread keeps to the batches that it filled before. They are in its core's cache, and to free
  /// another thread's actions it would wait for that thread's allocator.
  private static func takeSpare(from spares: inout [RecordBatch], for decoder: RecordDecoder)
    -> RecordBatch?
  {
    if let own = spares.lastIndex(where: { $0.filler == ObjectIdentifier(decoder) }) {
      return spares.remove(at: own)
    }
    return spares.count > lookahead ? spares.removeFirst() : nil
  }
}

/// Hands out decoded batches in file order, while other threads work ahead.
///
/// Scanning is sequential: a thread takes its turn at the scanner, then decodes what it got while
/// the next thread scans. The consumer does the same whenever it would otherwise wait.
final class BatchPipeline: @unchecked Sendable {
  /// Bounds memory, however far the consumer lags.
  private static let lookahead: Int = 6

  private let scanner: RecordScanner
  private let format: ActionFormat
  private let ownDecoder: RecordDecoder
  private let monitor: Monitor = Monitor()
  private var helpersToStart: Int
  private var isScanning: Bool = false
  private var isStopped: Bool = false
  private var scannedCount: Int = 0
  private var consumedCount: Int = 0
  private var decoded: [Int: RecordBatch] = [:]
  private var spares: [RecordBatch] = []

  init(scanner: RecordScanner, format: ActionFormat, usesThreads: Bool) {
    self.scanner = scanner
    self.format = format
    self.ownDecoder = RecordDecoder(format: format)
    self.helpersToStart = usesThreads && format.allowsThreads ? 3 : 0
  }

  func next(recycling finished: RecordBatch?) -> RecordBatch? {
    monitor.locked {
      if let finished { spares.append(finished) }
      // A short log is done before a thread would have started.
      if consumedCount == 2 { startHelpers() }
      while true {
        if let batch = decoded.removeValue(forKey: consumedCount) {
          consumedCount += 1
          monitor.wakeAll()
          return batch
        }
        let isCaughtUp = scannedCount == consumedCount
        if isStopped, isCaughtUp { return nil }
        // Waiting on a quiet pipe would hold up a batch that a helper is about to finish.
        if canScan, isCaughtUp || !scanner.source.isLive {
          work(with: ownDecoder)
        } else {
          monitor.wait()
        }
      }
    }
  }

  func stop() {
    monitor.locked {
      isStopped = true
      monitor.wakeAll()
    }
  }

  private var canScan: Bool {
    !isScanning && !isStopped && scannedCount - consumedCount < Self.lookahead
  }

  /// Scans and decodes one batch. Called with the lock held.
  private func work(with decoder: RecordDecoder) {
    isScanning = true
    let spare = takeSpare(for: decoder)
    let batch = monitor.unlocked { scanner.nextBatch(reusing: spare) }
    isScanning = false
    monitor.wakeAll()
    guard let batch else {
      isStopped = true
      return
    }
    batch.filler = ObjectIdentifier(decoder)
    let position = scannedCount
    scannedCount += 1
    monitor.unlocked { AutoreleasePool.draining { decoder.decode(batch) } }
    decoded[position] = batch
    monitor.wakeAll()
  }

  /// A thread keeps to the batches that it filled before. They are in its core's cache, and to free
  /// another thread's actions it would wait for that thread's allocator.
  private func takeSpare(for decoder: RecordDecoder) -> RecordBatch? {
    if let own = spares.lastIndex(where: { $0.filler == ObjectIdentifier(decoder) }) {
      return spares.remove(at: own)
    }
    return spares.count > Self.lookahead ? spares.removeFirst() : nil
  }

  private func help() {
    let decoder = RecordDecoder(format: format)
    monitor.locked {
      while !isStopped {
        if canScan { work(with: decoder) } else { monitor.wait() }
      }
    }
  }

  private func startHelpers() {
    SystemThread.startHelpers(atMost: helpersToStart, running: help)
    helpersToStart = 0
  }
}

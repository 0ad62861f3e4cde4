import RefoldPlatform

/// A lock that its holder can wait on.
@usableFromInline
package final class Monitor: @unchecked Sendable {
  /// Most waits are over sooner than a sleeping thread could be woken, so each begins awake.
  private static let awakeNanoseconds: Int = 100_000

  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
  private var wakeCount: Int = 0

  package init() {
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(condition, nil)
  }

  deinit {
    pthread_cond_destroy(condition)
    pthread_mutex_destroy(mutex)
    condition.deallocate()
    mutex.deallocate()
  }

  @inlinable package func locked<Result>(_ body: () throws -> Result) rethrows -> Result {
    lock()
    defer { unlock() }
    return try body()
  }

  @usableFromInline
  package func lock() {
    pthread_mutex_lock(mutex)
  }

  @usableFromInline
  func unlock() {
    pthread_mutex_unlock(mutex)
  }

  /// Lets go of the lock while `body` runs.
  package func unlocked<Result>(_ body: () -> Result) -> Result {
    pthread_mutex_unlock(mutex)
    defer { pthread_mutex_lock(mutex) }
    return body()
  }

  /// Returns after `wakeAll`, or now and then without it.
  package func wait() {
    let (seenCount, bedtime) = (wakeCount, Stopwatch.now + Self.awakeNanoseconds)
    while Stopwatch.now < bedtime {
      unlocked { _ = sched_yield() }
      if wakeCount != seenCount { return }
    }
    pthread_cond_wait(condition, mutex)
  }

  /// Call it with the lock held.
  package func wakeAll() {
    wakeCount &+= 1
    pthread_cond_broadcast(condition)
  }
}

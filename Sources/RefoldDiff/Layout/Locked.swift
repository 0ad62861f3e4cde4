/// A value that lives as long as the process and is used by one thread at a time.
final class Locked<Guarded>: @unchecked Sendable {
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private var value: Guarded

  init(_ value: Guarded) {
    self.value = value
    pthread_mutex_init(mutex, nil)
  }

  func locked<Result>(_ body: (inout Guarded) -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body(&value)
  }
}

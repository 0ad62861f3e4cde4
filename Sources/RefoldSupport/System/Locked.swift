/// A value that one thread at a time may use.
package final class Locked<Guarded>: @unchecked Sendable {
  private let monitor: Monitor = Monitor()
  private var value: Guarded

  package init(_ value: Guarded) {
    self.value = value
  }

  package func locked<Result>(_ body: (inout Guarded) throws -> Result) rethrows -> Result {
    try monitor.locked { try body(&value) }
  }
}

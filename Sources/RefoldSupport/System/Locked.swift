/// A value that one thread at a time may use.
@usableFromInline
package final class Locked<Guarded>: @unchecked Sendable {
  @usableFromInline let monitor: Monitor = Monitor()
  @usableFromInline @exclusivity(unchecked) var value: Guarded

  package init(_ value: Guarded) {
    self.value = value
  }

  @inlinable package func locked<Result>(_ body: (inout Guarded) throws -> Result) rethrows
    -> Result
  {
    try monitor.locked { try body(&value) }
  }
}

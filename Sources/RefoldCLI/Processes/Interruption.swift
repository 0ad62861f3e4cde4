#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Ctrl-C, for commands that have something better to do than die.
struct Interruption: Error, CustomStringConvertible {
  nonisolated(unsafe) private static var isPending: sig_atomic_t = 0

  var description: String { "interrupted" }

  static func watch() {
    signal(SIGINT) { _ in Interruption.isPending = 1 }
  }

  @inline(never)
  static func check() throws {
    if isPending != 0 { throw Interruption() }
  }

  static func forget() {
    isPending = 0
  }
}

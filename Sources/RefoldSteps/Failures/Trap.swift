/// What is known of a crash that still holds in another build of the program.
package struct Trap: Equatable, Codable {
  package enum Cause: String, Codable {
    case nilUnwrap, badIndex, overflow, precondition
    /// Another of the standard library's checks.
    case libraryCheck
    /// One of those above, in a release build, which does not say which.
    case silentCheck
    case fatalError, badAccess, abort, killed
  }

  package let cause: Cause
  /// `File.swift:12`, where the trap names a place in the user's code.
  package let location: String?

  package init(_ cause: Cause, at location: String? = nil) {
    self.cause = cause
    self.location = location
  }

  /// Whether both could be one crash, though one may be a debug build's and one a release build's.
  package func mayBeSame(as other: Trap) -> Bool {
    let checks: [Cause] = [.nilUnwrap, .badIndex, .overflow, .precondition, .libraryCheck]
    if cause == .silentCheck, checks.contains(other.cause) { return true }
    if other.cause == .silentCheck, checks.contains(cause) { return true }
    return self == other
  }
}

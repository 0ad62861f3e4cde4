#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// The line that a thread is decoding, so that a trap or a hang in a user's `init(from:)` can be placed.
package final class DecodingProgress {
  private static let key: pthread_key_t = makeThreadKey()

  private static let underWay: Locked<[DecodingProgress]> = Locked([])

  @exclusivity(unchecked) var line: Int = 0

  /// `nil` if the calling thread is not decoding.
  package static var lineOnThisThread: Int? {
    pthread_getspecific(key).map {
      Unmanaged<DecodingProgress>.fromOpaque($0).takeUnretainedValue().line
    }
  }

  /// The first line that any thread is decoding.
  package static var earliestLine: Int? { underWay.locked { $0.map(\.line).min() } }

  static func begin() -> DecodingProgress {
    let progress = DecodingProgress()
    underWay.locked { $0.append(progress) }
    pthread_setspecific(key, Unmanaged.passUnretained(progress).toOpaque())
    return progress
  }

  func end() {
    pthread_setspecific(Self.key, nil)
    Self.underWay.locked { $0.removeAll { $0 === self } }
  }
}

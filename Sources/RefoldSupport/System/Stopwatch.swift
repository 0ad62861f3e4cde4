import RefoldPlatform

/// The clock that times reducers. `ContinuousClock` costs several times as much to read.
package enum Stopwatch {
  /// Nanoseconds since some fixed moment.
  package static var now: Int {
    var time = timespec()
    #if canImport(Darwin)
      clock_gettime(CLOCK_UPTIME_RAW, &time)
    #else
      clock_gettime(CLOCK_MONOTONIC, &time)
    #endif
    return time.tv_sec &* 1_000_000_000 &+ time.tv_nsec
  }

  /// The least time that a reading tells from none: what it takes for the clock to be seen to move.
  package static func resolution() -> Int {
    let gaps = (0..<201).map { _ in
      let start = now
      var end = now
      while end == start { end = now }
      return end - start
    }
    return gaps.sorted()[gaps.count / 2]
  }
}

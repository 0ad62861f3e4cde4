#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A thread that ends a worker whose step takes too long, or whose supervisor has gone.
///
/// It counts its own naps rather than reading the clock. It is stopped whenever the worker is, so time
/// spent suspended, asleep or at a breakpoint does not count.
final class Watchdog: @unchecked Sendable {
  /// How long something has been at one place.
  private struct Stay {
    private var place: Int?
    private(set) var seconds: Double = 0

    mutating func observe(_ place: Int?, isCounted: Bool) {
      seconds = place == nil || place != self.place ? 0 : seconds + (isCounted ? napSeconds : 0)
      self.place = place
    }
  }

  private static let napSeconds: Double = 0.05

  private let breadcrumb: Breadcrumb
  private let diagnostics: File
  private let limits: Locked<(step: Double?, decoding: Double?)> = Locked((nil, nil))

  /// - Parameter diagnostics: Where the app's own output ends up.
  init(watching breadcrumb: Breadcrumb, diagnostics: File, supervisor: pid_t) {
    self.breadcrumb = breadcrumb
    self.diagnostics = diagnostics
    SystemThread {
      self.watch(while: { getppid() == supervisor })
      breadcrumb.willEnd?()
      // The alarm is for a thread that hangs while it holds the lock on what was printed.
      alarm(1)
      if breadcrumb.contents.ending.isHang { fflush(nil) }
      _exit(ExitStatus.finding.rawValue)
    }?.detach()
  }

  /// In seconds; `nil` for no limit.
  func setLimits(step: Double?, decoding: Double?) {
    limits.locked { $0 = (step, decoding) }
  }

  private func watch(while isWanted: () -> Bool) {
    var step = Stay()
    var decoding = Stay()
    while isWanted() {
      let start = Stopwatch.now
      usleep(UInt32(Self.napSeconds * 1e6))
      let wasStopped = Stopwatch.now - start > 1_000_000_000
      // A `print` waits for as long as a pager does not read.
      let isCounted = !wasStopped && diagnostics.isWritable
      let line = DecodingSession.earliestLine
      step.observe(breadcrumb.contents.stepSerial, isCounted: isCounted && breadcrumb.isInUsersCode)
      decoding.observe(line, isCounted: isCounted)
      let limit = limits.locked { $0 }
      let isStepTooLong =
        step.seconds > (breadcrumb.isDecoding ? limit.decoding : limit.step) ?? .infinity
      guard isStepTooLong || decoding.seconds > limit.decoding ?? .infinity else { continue }
      if !isStepTooLong { breadcrumb.contents.ending.decodedLine = line }
      breadcrumb.contents.ending.isHang = true
      return
    }
  }
}

extension File {
  /// Whether a write would go ahead without waiting.
  fileprivate var isWritable: Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
    return poll(&request, 1, 0) != 0
  }
}

import RefoldPlatform

/// A thread that ends a worker whose step takes too long, or whose supervisor has gone.
///
/// It counts its own naps rather than reading the clock. It is stopped whenever the worker is, so time
/// spent suspended, asleep or at a breakpoint does not count.
final class Watchdog: @unchecked Sendable {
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
      Input.stopReadingPipes()
      if breadcrumb.contents.ending.isHang { fflush(nil) }
      _exit(ExitStatus.finding.rawValue)
    }?.detach()
  }

  /// In seconds; `nil` for no limit.
  func setLimits(step: Double?, decoding: Double?) {
    limits.locked { $0 = (step, decoding) }
  }

  private func watch(while isWanted: () -> Bool) {
    var (serial, seconds) = (0, 0.0)
    while isWanted() {
      let start = Stopwatch.now
      usleep(UInt32(Self.napSeconds * 1e6))
      let wasStopped = Stopwatch.now - start > 1_000_000_000
      // A `print` waits for as long as a pager does not read.
      let isCounted = !wasStopped && diagnostics.isWritable
      if serial != breadcrumb.contents.stepSerial {
        (serial, seconds) = (breadcrumb.contents.stepSerial, 0)
      }
      if isCounted, breadcrumb.isInUsersCode { seconds += Self.napSeconds }
      guard let limit = limits.locked({ breadcrumb.isDecoding ? $0.decoding : $0.step }),
        seconds > limit
      else { continue }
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

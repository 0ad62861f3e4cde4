#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A thread that ends a worker whose step takes too long, or whose supervisor has gone.
///
/// It counts its own naps rather than reading the clock. It is stopped whenever the worker is, so time
/// spent suspended, asleep or at a breakpoint does not count.
final class Watchdog {
  private static let napSeconds: Double = 0.05

  private let limit: Locked<Double?> = Locked(nil)

  init(watching breadcrumb: Breadcrumb, supervisor: pid_t) {
    SystemThread { [limit] in
      var (serial, seconds) = (0, 0.0)
      while getppid() == supervisor {
        let start = Stopwatch.now
        usleep(UInt32(Self.napSeconds * 1e6))
        let wasStopped = Stopwatch.now - start > 1_000_000_000
        let isSameStep = serial == breadcrumb.contents.stepSerial
        if !isSameStep { (serial, seconds) = (breadcrumb.contents.stepSerial, 0) }
        guard isSameStep, breadcrumb.isInUsersCode, !wasStopped else { continue }
        seconds += Self.napSeconds
        guard seconds > limit.locked({ $0 }) ?? .infinity else { continue }
        breadcrumb.contents.ending.isHang = true
        break
      }
      _exit(ExitStatus.finding.rawValue)
    }?.detach()
  }

  /// - Parameter seconds: For one step; `nil` for no limit.
  func setLimit(_ seconds: Double?) {
    limit.locked { $0 = seconds }
  }
}

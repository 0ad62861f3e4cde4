import RefoldPlatform

/// A running program, which is killed if it is let go of before it has been waited for.
package final class ChildProcess {
  package enum Ending: Equatable {
    case exit(status: Int32)
    case signal(Int32)
  }

  /// The most memory that it or one of its own children held, in bytes, once it has been waited for.
  package private(set) var peakMemory: Int = 0
  private var id: pid_t = 0
  private var isRunning: Bool = false

  /// - Parameter files: What the child has as its descriptors 0, 1, 2 and so on.
  package init(_ path: String, arguments: [String], variables: [String: String], files: [File])
    throws
  {
    #if canImport(Darwin)
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?) = (nil, nil)
      let closesOtherFiles = POSIX_SPAWN_CLOEXEC_DEFAULT
    #else
      var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
      let closesOtherFiles: Int32 = 0
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
    }
    // A child inherits blocked signals, and with them blocked it could not report its traps.
    var noSignals = sigset_t()
    sigemptyset(&noSignals)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | closesOtherFiles))
    // Copies with high numbers, so that putting one file in place cannot close another.
    let copies = try files.map {
      let copy = fcntl($0.descriptor, F_DUPFD_CLOEXEC, Int32(files.count))
      // A number past the limit is called invalid.
      guard copy >= 0 else { throw FileError(path: path, code: errno == EINVAL ? EMFILE : errno) }
      return File(adopting: copy, path: $0.path)
    }
    for (number, copy) in copies.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, copy.descriptor, Int32(number))
    }
    let words = ([path] + arguments).map { strdup($0) } + [nil]
    let environment = variables.map { strdup("\($0)=\($1)") } + [nil]
    defer { for text in words + environment { free(text) } }
    let status = withExtendedLifetime(copies) {
      posix_spawnp(&id, path, &actions, &attributes, words, environment)
    }
    guard status == 0 else { throw FileError(path: path, code: status) }
    isRunning = true
    Orphans.replace(0, with: id)
  }

  deinit {
    guard isRunning else { return }
    send(SIGKILL)
    wait()
  }

  /// Two connected ends, either of which can be read and written.
  package static func makeChannel() throws -> (File, File) {
    var ends: [Int32] = [0, 0]
    #if canImport(Darwin)
      let status = socketpair(AF_UNIX, SOCK_STREAM, 0, &ends)
      for end in ends where status == 0 { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    #else
      let status = socketpair(
        AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    #endif
    guard status == 0 else { throw FileError(path: "a socket") }
    return (File(adopting: ends[0], path: "a socket"), File(adopting: ends[1], path: "a socket"))
  }

  package func send(_ signal: Int32) {
    if isRunning { kill(id, signal) }
  }

  @discardableResult
  package func wait() -> Ending {
    var (status, usage) = (Int32(0), rusage())
    while wait4(id, &status, 0, &usage) < 0, errno == EINTR {}
    isRunning = false
    Orphans.replace(id, with: 0)
    #if canImport(Darwin)
      peakMemory = usage.ru_maxrss
    #else
      peakMemory = usage.ru_maxrss << 10
    #endif
    return status & 0x7F == 0 ? .exit(status: status >> 8 & 0xFF) : .signal(status & 0x7F)
  }
}

import RefoldPlatform

extension Halt {
  /// What a worker died of.
  ///
  /// - Parameter errorOutput: The end of its standard error.
  init(
    _ ending: ChildProcess.Ending, noted breadcrumb: Breadcrumb, errorOutput: String,
    timeLimit: Double?
  ) {
    let noted = breadcrumb.contents.ending
    if noted.isHang {
      self = breadcrumb.halt(.hang)
      reason =
        "it ran for more than \(duration(Int((timeLimit ?? 0) * 1e9))); --timeout sets the limit"
      return
    }
    var signal = noted.signal
    switch ending {
    case .exit(let status) where signal == 0:
      self = breadcrumb.halt(.exit)
      reason = "it called exit(\(status))"
      return
    case .signal(let fatal) where signal == 0: signal = fatal
    default: break
    }
    self = breadcrumb.halt(.crash)
    // A trap in the app's own code prints nothing, so whatever came before it is the app's output.
    let lines = noted.isInRuntime ? errorOutput.split(whereSeparator: \.isNewline) : []
    var message = lines.reversed().lazy.compactMap(RuntimeMessage.init).first
    // A message with a place in Swift source ends in a trap, so before an abort it is the app's too.
    if signal == SIGABRT, message?.hasPlace == true { message = nil }
    let trap = message?.trap ?? Trap(Trap.Cause(ofSilent: signal))
    self.trap = trap
    reason = message?.text ?? trap.cause.words
  }
}

/// What the Swift runtime prints before it traps: `Shop/Cart.swift:12: Fatal error: no items`.
private struct RuntimeMessage {
  private static let prefixes: [String] = [
    "Fatal error", "Precondition failed", "Assertion failed",
  ]
  private static let systemModules: [String] = [
    "Swift", "_Concurrency", "Foundation", "FoundationEssentials",
  ]

  let text: String
  let trap: Trap
  let hasPlace: Bool

  init?(_ line: Substring) {
    let parts = line.split(separator: ": ", omittingEmptySubsequences: false)
    guard let index = parts.firstIndex(where: { Self.prefixes.contains(String($0)) }) else {
      return nil
    }
    // The app may have left a line of its own unfinished.
    let place = index == 0 ? nil : parts[index - 1].split(separator: " ").last
    guard index == 0 || place?.contains(".swift:") == true else { return nil }
    let path = place?.split(separator: "/") ?? []
    let isUsers = path.first.map { !Self.systemModules.contains(String($0)) } ?? false
    let detail = parts[(index + 1)...].joined(separator: ": ")
    let cause: Trap.Cause =
      if detail.hasPrefix("Unexpectedly found nil") {
        .nilUnwrap
      } else if isUsers {
        parts[index] == "Fatal error" ? .fatalError : .precondition
      } else {
        detail.lowercased().contains("index") ? .badIndex : .libraryCheck
      }
    hasPlace = place != nil
    trap = Trap(cause, at: isUsers ? path.last.map(String.init) : nil)
    text = ((isUsers ? [place ?? ""] : []) + parts[index...]).joined(separator: ": ")
  }
}

extension Trap.Cause {
  fileprivate init(ofSilent signal: Int32) {
    switch signal {
    case SIGSEGV, SIGBUS: self = .badAccess
    case SIGABRT: self = .abort
    case SIGILL, SIGTRAP, SIGFPE:
      #if DEBUG
        // Here every other check has a message.
        self = .overflow
      #else
        self = .silentCheck
      #endif
    default: self = .killed
    }
  }
}

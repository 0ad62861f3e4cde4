/// Tells one place of a crash from another, by the calls that led to it.
///
/// The trapping instruction alone will not do: in a debug build, every bad index traps at the same
/// one, inside the standard library.
enum CallStack {
  private typealias Backtrace =
    @convention(c) (UnsafeMutablePointer<UnsafeRawPointer?>, Int32) -> Int32

  private static let mostFrames: Int = 128
  private static let backtrace: Backtrace? = systemFunction("backtrace", as: Backtrace.self)

  nonisolated(unsafe) private static let runtimeFunction: UnsafeRawPointer? = systemFunction(
    "swift_retain", as: UnsafeRawPointer.self)
  nonisolated(unsafe) private static let frames: UnsafeMutablePointer<UnsafeRawPointer?> =
    .allocate(capacity: mostFrames)

  /// Does ahead of time whatever would allocate during a trap.
  static func prepare() {
    _ = (backtrace?(frames, 1), LoadedImage(containing: frames), runtimeFunction)
  }

  /// A number for the calling thread's stack, the same in every process of this program, however deep
  /// a recursion in it goes.
  static func site(instruction: UnsafeRawPointer?, mayBeOverflow: Bool) -> Int {
    let stack = UnsafeBufferPointer(
      start: frames, count: Int(backtrace?(frames, Int32(mostFrames)) ?? 0))
    func isInRecursion(_ frame: UnsafeRawPointer?) -> Bool { stack.count { $0 == frame } >= 4 }
    // An overflow strikes anywhere, so only the calls that go round in it count.
    let isOverflow = mayBeOverflow && stack.contains(where: isInRecursion)
    var site = scrambledOffset(of: instruction)
    for (index, frame) in stack.enumerated() where stack.firstIndex(of: frame) == index {
      if !isOverflow || isInRecursion(frame) { site &+= scrambledOffset(of: frame) }
    }
    return site
  }

  /// Whether the Swift runtime raised a trap, in which case it has printed a message.
  static func isInSwiftRuntime(_ instruction: UnsafeRawPointer?) -> Bool {
    guard let instruction else { return false }
    if let runtimeFunction { return imageStart(of: runtimeFunction) == imageStart(of: instruction) }
    // The runtime is linked into the program, so its code cannot be told from the app's.
    #if os(Linux) && compiler(>=6.3)
      return fatalErrorMessage().pointee != nil
    #else
      return true
    #endif
  }

  private static func scrambledOffset(of address: UnsafeRawPointer?) -> Int {
    guard let address else { return 0 }
    return 0.mixed(with: Int(bitPattern: address) &- imageStart(of: address))
  }

  /// Where that is unknown, the start of the address's page, which moves with it too.
  private static func imageStart(of address: UnsafeRawPointer) -> Int {
    LoadedImage(containing: address)?.start ?? Int(bitPattern: address) & ~0xFFF
  }
}

#if os(Linux) && compiler(>=6.3)
  @_silgen_name("swift_getFatalErrorMessageBuffer")
  private func fatalErrorMessage() -> UnsafePointer<UnsafeRawPointer?>
#endif

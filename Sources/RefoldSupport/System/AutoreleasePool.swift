/// Frees what Objective-C code has autoreleased, as an app's run loop does after each event.
@usableFromInline
package enum AutoreleasePool {
  private typealias Push = @convention(c) () -> UnsafeMutableRawPointer?
  private typealias Pop = @convention(c) (UnsafeMutableRawPointer?) -> Void

  /// `nil` in a process with no Objective-C runtime.
  private static let runtime: (push: Push, pop: Pop)? = {
    guard let push = systemFunction("objc_autoreleasePoolPush", as: Push.self),
      let pop = systemFunction("objc_autoreleasePoolPop", as: Pop.self)
    else { return nil }
    return (push, pop)
  }()

  /// Frees whatever is autoreleased during `body`, once that has returned.
  @inlinable @inline(__always)
  package static func draining<Output>(after body: () throws -> Output) rethrows -> Output {
    let pool = push()
    defer { if let pool { pop(pool) } }
    return try body()
  }

  @usableFromInline static func push() -> UnsafeMutableRawPointer? { runtime?.push() }
  @usableFromInline static func pop(_ pool: UnsafeMutableRawPointer) { runtime?.pop(pool) }
}

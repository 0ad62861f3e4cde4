// Calling a user's closures on values that are known only by their addresses.
//
// Swift copies a value that it loads through a pointer, and copying a state retains everything in
// it. A value passed `inout` is handed on in place.

extension UnsafeRawPointer {
  subscript<T>() -> T {
    unsafeAddress { assumingMemoryBound(to: T.self) }
    nonmutating unsafeMutableAddress {
      UnsafeMutablePointer(mutating: assumingMemoryBound(to: T.self))
    }
  }
}

extension UnsafeMutableRawPointer {
  @inline(__always)
  func emplace<T>(_ value: consuming T) { assumingMemoryBound(to: T.self).initialize(to: value) }
}

/// `body` is not declared `@MainActor`, because a key path into a main-actor type could then not
/// be passed as one. It is only ever called on the main thread.
func onAddress<A, Result>(_ body: @escaping (A) -> Result)
  -> @MainActor (UnsafeRawPointer) -> Result
{
  nonisolated(unsafe) let body = body
  return { call(body, &$0[]) }
}

@inline(never)
private func call<A, Result>(_ body: (A) -> Result, _ a: inout A) -> Result {
  body(a)
}

@MainActor @inline(never)
func call<A, B, C>(_ body: @MainActor (A, B, C) -> Bool, _ a: inout A, _ b: inout B, _ c: inout C)
  -> Bool
{
  body(a, b, c)
}

@MainActor @inline(never)
func call<A, B, Result>(
  _ body: @MainActor (inout A, B) -> Result, mutating a: inout A, _ b: inout B
) -> Result {
  body(&a, b)
}

@MainActor @inline(never)
func call<A, B, C, Result>(
  _ body: @MainActor (inout A, B, C) -> Result, mutating a: inout A, _ b: inout B, _ c: inout C
) -> Result {
  body(&a, b, c)
}

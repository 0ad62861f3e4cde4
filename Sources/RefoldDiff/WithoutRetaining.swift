/// Lends an object that something else keeps alive meanwhile.
///
/// Swift retains whatever it loads from a variable. Each such atomic operation is small, but in the
/// fold's loop they came to a quarter of the time. Main-actor code must not call the standard
/// library's form directly, which would add a check of the thread to every call.
@inlinable @inline(__always)
package func withoutRetaining<Object: AnyObject, Result>(
  _ object: Unmanaged<Object>, _ body: (Object) throws -> Result
) rethrows -> Result {
  try object._withUnsafeGuaranteedRef(body)
}
